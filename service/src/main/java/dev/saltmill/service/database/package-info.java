/** Saltmill's own database: SQLite, or PostgreSQL for replicas. */
@NullMarked
package dev.saltmill.service.database;

import org.jspecify.annotations.NullMarked;
