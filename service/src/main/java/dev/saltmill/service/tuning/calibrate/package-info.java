/** Choosing a profile for a latency, a load and a machine. */
@NullMarked
package dev.saltmill.service.tuning.calibrate;

import org.jspecify.annotations.NullMarked;
