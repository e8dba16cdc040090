/** User tables in CSV files. */
@NullMarked
package dev.saltmill.service.migrate.csv;

import org.jspecify.annotations.NullMarked;
