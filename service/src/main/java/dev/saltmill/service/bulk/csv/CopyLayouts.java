package dev.saltmill.service.bulk.csv;

import static dev.saltmill.service.common.CommandException.require;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The layouts of COPY's text that have no header row. */
final class CopyLayouts {
  /** The line that ends the data. */
  static final String END = "\\.";

  private static final Pattern STATEMENT =
      Pattern.compile("(?m)^\ufeff?COPY [^(\r\n]++\\(([^\r\n]*)\\) FROM stdin;(?:\r\n|[\r\n])");

  private CopyLayouts() {}

  /** The layout that pg_dump's COPY statement gives, if the text has one with this column. */
  static Optional<CsvLayout> ofDump(String text, String column) {
    return STATEMENT
        .matcher(text)
        .results()
        .map(
            statement ->
                new CsvLayout(
                    '\t',
                    text.substring(0, statement.end()),
                    List.of(statement.group(1).replace("\"", "").split(", ", -1)),
                    CsvLayout.Names.STATEMENT))
        .filter(layout -> layout.has(column))
        .findFirst();
  }

  /** Columns that are named 1, 2, 3 and so on, as many as the first row has. */
  static CsvLayout numbered(Path path, String start) {
    require(!start.isBlank(), path + " is empty; export it again");
    var lines = CsvLines.of(start, new Dialect('\t', false, true, start.indexOf('\n') < 0));
    CsvLine first = lines.next();
    while (first.isBlank() && lines.hasNext()) {
      first = lines.next();
    }
    return new CsvLayout(
        '\t',
        start.startsWith("\ufeff") ? "\ufeff" : "",
        IntStream.rangeClosed(1, first.fields()).mapToObj(Integer::toString).toList(),
        CsvLayout.Names.NUMBERS);
  }
}
