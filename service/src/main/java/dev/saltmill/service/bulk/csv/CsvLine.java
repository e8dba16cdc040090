package dev.saltmill.service.bulk.csv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One record, with its exact text. Changing a field splices that text, so the other fields keep
 * their quoting, spacing and line ending, whatever dialect wrote them.
 *
 * @param number the line that it starts on
 * @param spans its first fields, as many as the header has
 * @param fields how many fields it has in all
 * @param surplus whether a field after the spans holds anything
 */
record CsvLine(
    long number, String text, Dialect dialect, List<Span> spans, int fields, boolean surplus) {
  private static final int SPAN_CHARS = 16;
  private static final Pattern ESCAPE_OR_DOUBLED_QUOTE = Pattern.compile("(?s)(\\\\.)|\"(\")");

  /** A field's place in the text, inside its quotes if it has any. */
  record Span(int start, int end, boolean quoted) {
    boolean isBlankIn(CharSequence text) {
      for (int i = start; i < end; i++) {
        if (!Character.isWhitespace(text.charAt(i))) {
          return false;
        }
      }
      return true;
    }
  }

  boolean isBlank() {
    return !surplus && spans.stream().allMatch(span -> span.isBlankIn(text));
  }

  /** About how much memory it holds, in characters. */
  int weight() {
    return text.length() + SPAN_CHARS * spans.size();
  }

  boolean isQuoted(int index) {
    return spans.get(index).quoted();
  }

  /** A field without its quotes, but with any escapes, and any spaces that are not outside them. */
  String written(int index) {
    Span span = spans.get(index);
    String field = text.substring(span.start(), span.end());
    if (!span.quoted()) {
      return field;
    }
    return dialect.escapes()
        ? ESCAPE_OR_DOUBLED_QUOTE.matcher(field).replaceAll("$1$2")
        : field.replace("\"\"", "\"");
  }

  /** The same, without the spaces around a field that has no quotes. */
  String trimmed(int index) {
    return isQuoted(index) ? written(index) : written(index).strip();
  }

  List<String> allTrimmed() {
    return IntStream.range(0, spans.size()).mapToObj(this::trimmed).toList();
  }

  /** The text with one field replaced. */
  String with(int index, String value) {
    Span span = spans.get(index);
    return text.substring(0, span.start())
        + spelled(value, span.quoted())
        + text.substring(span.end());
  }

  private String spelled(String value, boolean inQuotes) {
    if (dialect.escapes()) {
      return new BackslashEscapes(dialect.delimiter()).encode(value, inQuotes);
    }
    String doubled = value.replace("\"", "\"\"");
    boolean needsQuotes = value.indexOf(dialect.delimiter()) >= 0 || value.indexOf('"') >= 0;
    return needsQuotes && !inQuotes ? '"' + doubled + '"' : doubled;
  }

  @Override
  public String toString() {
    return "line " + number;
  }
}
