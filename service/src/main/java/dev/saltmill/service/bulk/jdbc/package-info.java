/** User tables in databases. */
@NullMarked
package dev.saltmill.service.bulk.jdbc;

import org.jspecify.annotations.NullMarked;
