package dev.saltmill.service.bulk.rows;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * A user table that can be read from the start any number of times, in constant memory. Its two
 * kinds differ only in how new hashes are put in: a {@link LiveTable} swaps them in place, and an
 * {@link ExportFile} is copied with them.
 */
public sealed interface RowSource extends AutoCloseable permits LiveTable, ExportFile {
  /** The rows in order. The stream must be closed. */
  Stream<Row> rows();

  default Optional<Row> find(String id) {
    try (Stream<Row> rows = rows()) {
      return rows.filter(row -> row.id().equals(id)).findFirst();
    }
  }

  @Override
  default void close() {}
}
