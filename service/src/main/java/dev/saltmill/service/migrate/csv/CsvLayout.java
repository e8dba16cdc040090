package dev.saltmill.service.migrate.csv;

import dev.saltmill.service.migrate.rows.Columns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * Where a file's header is and how its fields are separated. The header is the first line that has
 * the hash column's name as a field, which settles both without guessing.
 *
 * @param headerStart the number of characters before the header: a byte order mark, titles, blank
 *     rows
 */
record CsvLayout(char delimiter, int headerStart, List<String> names) {
  private static final String DELIMITERS = ",;\t|";
  private static final Pattern LINE_START = Pattern.compile("\\A\ufeff?|\r\n|[\r\n]");
  private static final int MOST_LINES_BEFORE_HEADER = 100;

  /** Finds the layout in the first part of a file. */
  static Optional<CsvLayout> find(String start, String column) {
    return LINE_START
        .matcher(start)
        .results()
        .limit(MOST_LINES_BEFORE_HEADER)
        .flatMap(
            line ->
                DELIMITERS
                    .chars()
                    .mapToObj(
                        delimiter ->
                            new CsvLayout(
                                (char) delimiter,
                                line.end(),
                                firstRecord(start.substring(line.end()), (char) delimiter)))
                    .filter(
                        layout ->
                            layout.names().stream()
                                .anyMatch(name -> Columns.resembles(column, name)))
                    .max(Comparator.comparingInt(layout -> layout.names().size()))
                    .stream())
        // A line of one field is a title, unless the file has no better header.
        .min(Comparator.comparing(layout -> layout.names().size() == 1));
  }

  static CSVFormat format(char delimiter) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private static List<String> firstRecord(String text, char delimiter) {
    try (CSVParser parser = CSVParser.parse(text, format(delimiter))) {
      return parser.stream().limit(1).flatMap(record -> record.stream()).toList();
    } catch (IOException | UncheckedIOException e) {
      // Not a well-formed line with this delimiter, so not the header.
      return List.of();
    }
  }
}
