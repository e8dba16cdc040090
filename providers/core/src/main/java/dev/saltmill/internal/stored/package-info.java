/** The layers of a stored hash: their spelling, and the computation that they stand for. */
@NullMarked
package dev.saltmill.internal.stored;

import org.jspecify.annotations.NullMarked;
