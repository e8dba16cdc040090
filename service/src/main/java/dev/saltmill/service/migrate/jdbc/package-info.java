/** User tables in databases. */
@NullMarked
package dev.saltmill.service.migrate.jdbc;

import org.jspecify.annotations.NullMarked;
