/** What happens to a row, wherever it is stored. */
@NullMarked
package dev.saltmill.service.bulk.rows;

import org.jspecify.annotations.NullMarked;
