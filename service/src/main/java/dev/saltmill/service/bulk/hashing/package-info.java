/** Hashing many rows at once, and how long that takes. */
@NullMarked
package dev.saltmill.service.bulk.hashing;

import org.jspecify.annotations.NullMarked;
