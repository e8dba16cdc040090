package dev.saltmill.service.bulk.csv;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the account in each record of a file, and refuses to guess what a value means. */
final class CsvRows {
  /**
   * What spreadsheets make of an id: 7.0, 1,042 or 1.2E+15. The application will send none of them.
   */
  private static final Pattern RESPELLED_NUMBER =
      Pattern.compile("[0-9]+[.,]0+|[0-9]{1,3}(,[0-9]{3})+|[0-9][.,][0-9]+E\\+[0-9]+");

  /** No hash, salt or id comes near this, and parsing a larger one could fill the heap. */
  private static final int MOST_VALUE_CHARS = 1 << 16;

  private static final int NONE = -1;

  private final List<String> names;
  private final @Nullable Backslashes backslashes;
  private final boolean copyText;
  private final BackslashEscapes escapes;
  private final int hashColumn;
  private final int idColumn;
  private final int contextColumn;
  private final Map<String, Integer> optionColumns = new HashMap<>();

  /** The columns that are read, from left to right. */
  private final List<Integer> used;

  /** With null for {@code backslashes}, a value that could hold an escape stops the run. */
  CsvRows(CsvLayout layout, Columns columns, @Nullable Backslashes backslashes, boolean copyText) {
    this.names = layout.names();
    this.backslashes = backslashes;
    this.copyText = copyText;
    this.escapes = new BackslashEscapes(layout.delimiter());
    this.hashColumn = layout.indexOf(columns.hash());
    this.idColumn = columns.id() == null ? NONE : layout.indexOf(columns.id());
    this.contextColumn = columns.context() == null ? NONE : layout.indexOf(columns.context());
    columns.options().forEach((option, name) -> optionColumns.put(option, layout.indexOf(name)));
    this.used =
        Stream.concat(
                Stream.of(hashColumn, idColumn, contextColumn), optionColumns.values().stream())
            .filter(column -> column != NONE)
            .sorted()
            .toList();
  }

  int hashColumn() {
    return hashColumn;
  }

  /** The account in a record; nothing for a blank row or a header. */
  Optional<Row> rowOf(CsvLine line) {
    if (line.isBlank() || isHeader(line) || isEndOfData(line)) {
      return Optional.empty();
    }
    if (backslashes == null && line.text().indexOf('\\') >= 0) {
      requireNoEscapes(line);
    }
    return faultOf(line)
        .map(fault -> Row.faulty(line.toString(), "", fault))
        .or(() -> Optional.of(read(line)));
  }

  boolean isEndOfData(CsvLine line) {
    return backslashes == Backslashes.ESCAPES
        && line.fields() == 1
        && line.trimmed(0).equals(CopyLayouts.END);
  }

  private boolean isHeader(CsvLine line) {
    return line.fields() == names.size()
        && line.trimmed(hashColumn).equals(names.get(hashColumn))
        && line.allTrimmed().equals(names);
  }

  private void requireNoEscapes(CsvLine line) {
    // An escaped delimiter or line end, in any column, would have moved the fields after it.
    if (line.fields() != names.size()
        && IntStream.range(0, line.spans().size())
            .anyMatch(column -> escapes.couldGoOnAfter(line.written(column)))) {
      throw question(line + " has a backslash before a delimiter or the line's end");
    }
    if (!hasUsedColumns(line) || !hasHash(line)) {
      return;
    }
    for (int column : used) {
      if (escapes.couldBeIn(line.written(column))) {
        throw question(line + " has a backslash in its column " + names.get(column));
      }
    }
  }

  private static CommandException question(String finding) {
    return new CommandException(
        finding
            + ", which could be an escape, and the wrong reading would lock users out. Pass"
            + " --backslashes escapes if PostgreSQL's text COPY or MySQL wrote the file (\\\\ is"
            + " one backslash, \\N is NULL), or --backslashes literal if every backslash stands for"
            + " itself. Nothing was written.");
  }

  private boolean hasUsedColumns(CsvLine line) {
    return line.fields() > used.get(used.size() - 1);
  }

  private boolean hasHash(CsvLine line) {
    String hash = line.trimmed(hashColumn);
    return !hash.isEmpty() && !Row.NULLS.contains(hash);
  }

  private Optional<String> faultOf(CsvLine line) {
    // A shifted hash fails to parse, but a shifted salt or context would go in without a sign.
    boolean mustBeWhole = !optionColumns.isEmpty() || contextColumn != NONE;
    // A field too many has shifted the rest; it is usually an Argon2 hash whose commas lack quotes.
    if (!hasUsedColumns(line) || line.surplus() || (mustBeWhole && line.fields() != names.size())) {
      return Optional.of(
          "the row has %s fields and the header has %s; a value that holds the delimiter needs quotes"
              .formatted(line.fields(), names.size()));
    }
    for (int column : used) {
      Optional<String> fault = faultOf(line, column);
      if (fault.isPresent()) {
        return Optional.of("its column " + names.get(column) + fault.get());
      }
    }
    return contextColumn != NONE && RESPELLED_NUMBER.matcher(name(line, contextColumn)).matches()
        ? Optional.of(
            "its context looks like a number that a spreadsheet has respelled; export the ids as"
                + " text")
        : Optional.empty();
  }

  private Optional<String> faultOf(CsvLine line, int column) {
    CsvLine.Span span = line.spans().get(column);
    if (span.end() - span.start() > MOST_VALUE_CHARS) {
      return Optional.of(
          " has over " + MOST_VALUE_CHARS + " characters; check that it is the right column");
    }
    return backslashes == Backslashes.ESCAPES
            && !isEscapedNull(line, column)
            && escapes.decode(line.written(column)).isEmpty()
        ? Optional.of(
            " has a backslash that starts no escape of PostgreSQL's or MySQL's exports; the file"
                + (copyText
                    ? " may need --from csv with --backslashes literal"
                    : " may need --backslashes literal"))
        : Optional.empty();
  }

  private Row read(CsvLine line) {
    var options = new HashMap<String, String>();
    optionColumns.forEach(
        (option, column) -> {
          boolean saysNull =
              !line.isQuoted(column) && Row.NULL_WORDS.contains(line.written(column));
          if (!saysNull && !isEscapedNull(line, column)) {
            options.put(option, exact(line, column));
          }
        });
    return new Row(
        line.toString(),
        idColumn == NONE ? "" : name(line, idColumn),
        name(line, hashColumn),
        options,
        contextColumn == NONE ? null : name(line, contextColumn),
        null);
  }

  /** This needs no question: a value that is taken for missing is never written anywhere. */
  private boolean isEscapedNull(CsvLine line, int column) {
    return backslashes != Backslashes.LITERAL
        && !line.isQuoted(column)
        && line.trimmed(column).equals(BackslashEscapes.NULL);
  }

  /** A value with the spaces around it, unless they are outside quotes: in a salt they count. */
  private String exact(CsvLine line, int column) {
    return backslashes == Backslashes.ESCAPES
        ? escapes.decode(line.written(column)).orElseThrow()
        : line.written(column);
  }

  /** An id or hash, or empty if it is missing. People pad those, but a database's export never. */
  private String name(CsvLine line, int column) {
    if (isEscapedNull(line, column)) {
      return "";
    }
    return backslashes == Backslashes.ESCAPES ? exact(line, column) : line.trimmed(column);
  }
}
