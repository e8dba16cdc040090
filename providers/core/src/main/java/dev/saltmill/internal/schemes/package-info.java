/** The built-in schemes, and their engines in Java. */
@NullMarked
package dev.saltmill.internal.schemes;

import org.jspecify.annotations.NullMarked;
