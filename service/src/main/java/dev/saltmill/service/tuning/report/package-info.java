/** The HTML report of a benchmark study. */
@NullMarked
package dev.saltmill.service.tuning.report;

import org.jspecify.annotations.NullMarked;
