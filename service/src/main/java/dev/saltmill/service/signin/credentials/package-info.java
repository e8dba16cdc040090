/** Hashes that Saltmill stores for its callers. */
@NullMarked
package dev.saltmill.service.signin.credentials;

import org.jspecify.annotations.NullMarked;
