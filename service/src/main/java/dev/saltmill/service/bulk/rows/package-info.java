/** The seam between a run and the place where its rows are kept. */
@NullMarked
package dev.saltmill.service.bulk.rows;

import org.jspecify.annotations.NullMarked;
