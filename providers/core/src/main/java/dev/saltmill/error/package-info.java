/** How the library refuses. */
@NullMarked
package dev.saltmill.error;

import org.jspecify.annotations.NullMarked;
