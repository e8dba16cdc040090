/** User tables in CSV files. */
@NullMarked
package dev.saltmill.service.bulk.csv;

import org.jspecify.annotations.NullMarked;
