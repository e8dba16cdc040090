package dev.saltmill.service.bulk.shapes;

import static java.util.Objects.requireNonNull;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes rows of the records of one pass. These files have no header, so only their end shows that a
 * column's name was wrong.
 */
final class Accounts {
  /** No hash, salt or id comes near this. */
  private static final int MOST_VALUE_CHARS = 1 << 16;

  /** The values of one record. */
  interface Fields {
    /** Whether the record has the column, if only as a null. */
    boolean has(String column);

    /** Nothing if it is absent or null. May throw {@link BadRow}. */
    Optional<String> get(String column);
  }

  private final Columns columns;
  private final Set<String> unseen;

  Accounts(Columns columns) {
    this.columns = columns;
    this.unseen = new LinkedHashSet<>(namesIn(columns));
  }

  /** The columns that are read, with the hash first. */
  static List<String> namesIn(Columns columns) {
    return Stream.concat(
            Stream.of(columns.hash(), columns.id(), columns.context()),
            columns.options().values().stream())
        .filter(Objects::nonNull)
        .toList();
  }

  Row read(String place, Fields fields) {
    unseen.removeIf(fields::has);
    String id = "";
    try {
      id = columns.id() == null ? "" : value(fields, columns.id()).orElse("");
      String hash = value(fields, columns.hash()).orElse("");
      var options = new HashMap<String, String>();
      columns
          .options()
          .forEach(
              (option, column) -> value(fields, column).ifPresent(v -> options.put(option, v)));
      String context =
          columns.context() == null ? null : value(fields, columns.context()).orElse("");
      return new Row(place, id, hash, options, context, null);
    } catch (BadRow e) {
      return Row.faulty(place, id, requireNonNull(e.getMessage()));
    }
  }

  /** Stops the run if no record had one of the columns. */
  void requireAllSeen(String remedy) {
    if (!unseen.isEmpty()) {
      throw new CommandException(
          "no account in the file has " + unseen.iterator().next() + "; " + remedy);
    }
  }

  private static Optional<String> value(Fields fields, String column) {
    Optional<String> value = fields.get(column);
    if (value.orElse("").length() > MOST_VALUE_CHARS) {
      throw new BadRow(
          "its %s has over %s characters; check that it is the right column"
              .formatted(column, MOST_VALUE_CHARS));
    }
    return value;
  }
}
