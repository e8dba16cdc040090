/** Decides which hash runs when, inside a budget of cores and bytes, and refuses the rest. */
@NullMarked
package dev.saltmill.service.admission;

import org.jspecify.annotations.NullMarked;
