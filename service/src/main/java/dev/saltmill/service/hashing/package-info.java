/** The calls for hashes that the caller stores. */
@NullMarked
package dev.saltmill.service.hashing;

import org.jspecify.annotations.NullMarked;
