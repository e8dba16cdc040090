/** Finds the format and options of a stored hash whose password is known. */
@NullMarked
package dev.saltmill.service.bulk.identify;

import org.jspecify.annotations.NullMarked;
