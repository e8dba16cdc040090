/** Password hashing, verifying and upgrading. Start at {@link dev.saltmill.Saltmill}. */
@NullMarked
package dev.saltmill;

import org.jspecify.annotations.NullMarked;
