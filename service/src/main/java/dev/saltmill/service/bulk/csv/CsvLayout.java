package dev.saltmill.service.bulk.csv;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.common.CommandException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a file's header is and how its fields are separated. The header is the first line that has
 * the hash column's name as a field, which settles both without guessing.
 *
 * <p>No message here shows a line of the file: without a header, the first one holds a hash.
 *
 * @param preamble what comes before the header: a byte order mark, titles, blank rows
 */
record CsvLayout(char delimiter, String preamble, List<String> names, Names origin) {
  /** Where the names come from. */
  enum Names {
    HEADER,
    /** The COPY statement of a dump, which ends the preamble. */
    STATEMENT,
    /** Nowhere: the columns are counted. */
    NUMBERS
  }

  /** How much of a file is searched for its header. */
  static final int START_CHARS = 1 << 16;

  private static final String DELIMITERS = ",;\t|";
  private static final Pattern LINE_START = Pattern.compile("\\A\ufeff?|\r\n|[\r\n]");
  private static final Pattern LINE_END = Pattern.compile("\r\n|[\r\n]");
  private static final int MOST_LINES_BEFORE_HEADER = 100;

  /** Finds the layout in the first {@link #START_CHARS} of a file. */
  static CsvLayout find(Path path, String start, String column) {
    return lineStarts(start)
        .flatMap(
            offset ->
                DELIMITERS
                    .chars()
                    .mapToObj(delimiter -> at(start, offset, (char) delimiter))
                    .flatMap(Optional::stream)
                    .filter(layout -> layout.has(column))
                    .max(Comparator.comparingInt(layout -> layout.names().size()))
                    .stream())
        // A line of one field is a title, unless the file has no better header.
        .min(Comparator.comparing(layout -> layout.names().size() == 1))
        .filter(layout -> layout.names().size() > 1 || brokenHeader(start, column).isEmpty())
        .orElseThrow(
            () ->
                new CommandException(
                    brokenHeader(start, column).orElseGet(() -> path + noHeader(start, column))));
  }

  boolean has(String column) {
    return names.stream().anyMatch(name -> Columns.resembles(column, name));
  }

  int indexOf(String column) {
    // The usual message lists the names, and this one may have swallowed rows.
    if (!has(column) && names.stream().anyMatch(LINE_END.asPredicate())) {
      throw new CommandException(
          "the header at line %s has a quote that is not closed on that line, and no column %s; close the quote, or check the name"
              .formatted(headerLine(), column));
    }
    return Columns.indexOf(column, names);
  }

  long headerLine() {
    return lineAfter(preamble);
  }

  private static long lineAfter(String text) {
    return 1 + LINE_END.matcher(text).results().count();
  }

  private static Stream<Integer> lineStarts(String start) {
    return LINE_START
        .matcher(start)
        .results()
        .limit(MOST_LINES_BEFORE_HEADER)
        .map(MatchResult::end);
  }

  private static Optional<CsvLayout> at(String start, int offset, char delimiter) {
    try {
      return Optional.of(CsvLines.of(start.substring(offset), Dialect.csv(delimiter)))
          .filter(CsvLines::hasNext)
          .map(CsvLines::next)
          .filter(header -> offset + header.text().length() < START_CHARS)
          .map(
              header ->
                  new CsvLayout(
                      delimiter, start.substring(0, offset), header.allTrimmed(), Names.HEADER));
    } catch (CommandException e) {
      // Not a well-formed line with this delimiter, so not the header.
      return Optional.empty();
    }
  }

  /** What is wrong with a line that has the column's name among others, if there is such a line. */
  private static Optional<String> brokenHeader(String start, String column) {
    return lineStarts(start)
        .flatMap(
            offset -> {
              String line = start.substring(offset).lines().findFirst().orElse("");
              List<String> words =
                  List.of(line.replace("\"", "").split("[" + DELIMITERS + "]", -1));
              return words.size() > 1
                      && words.stream().anyMatch(word -> Columns.resembles(column, word))
                  ? faultOf(line, offset)
                      .map(
                          fault ->
                              "the header at line " + lineAfter(start.substring(0, offset)) + fault)
                      .stream()
                  : Stream.empty();
            })
        .findFirst();
  }

  private static Optional<String> faultOf(String header, int offset) {
    long quotes = header.chars().filter(c -> c == '"').count();
    if (offset + header.length() >= START_CHARS) {
      return Optional.of(
          " is too long: it must end within the file's first "
              + START_CHARS
              + " characters; export only the columns that are needed");
    }
    if (quotes == 0) {
      return Optional.empty();
    }
    return Optional.of(
        quotes % 2 == 1
            ? " has a quote that is not closed; close it, or take it out"
            : " has quotes that do not stand around one whole name each; correct them");
  }

  private static String noHeader(String start, String column) {
    if (start.isBlank()) {
      return " is empty; check --column, or add a header row";
    }
    String missing = " has no header with a column " + column;
    if (start.indexOf('\0') >= 0) {
      return missing
          + "; it looks like UTF-16 or a workbook; pass --encoding UTF-16LE, or save it as CSV";
    }
    return start.length() == START_CHARS && !LINE_END.matcher(start).find()
        ? missing
            + ", because its first line is too long: over "
            + START_CHARS
            + " characters; save it as CSV, with one account on each line"
        : missing
            + "; check --column, or add a header row. With --from copy, columns may be numbers"
            + " instead";
  }
}
