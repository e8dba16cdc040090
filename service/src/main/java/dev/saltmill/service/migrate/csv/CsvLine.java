package dev.saltmill.service.migrate.csv;

import dev.saltmill.service.migrate.rows.Row;
import java.util.List;
import java.util.Optional;

/**
 * One record, with its exact text. Changing a field splices that text, so the other fields keep
 * their quoting, spacing and line ending, whatever dialect wrote them.
 *
 * @param number the line that it starts on
 */
record CsvLine(long number, String text, char delimiter, List<String> values) {
  /** A field's place in the text, with its quotes if it has any. */
  private record Span(int start, int end, boolean quoted) {}

  boolean isBlank() {
    return values.stream().allMatch(String::isBlank);
  }

  /**
   * A field with the spaces around it unless they are outside quotes: in a salt they count. Nothing
   * if it is an export's word for a missing value.
   */
  Optional<String> exactValue(int index) {
    Span span = span(index);
    return span.quoted()
        ? Optional.of(values.get(index))
        : Optional.of(text.substring(span.start(), span.end()))
            .filter(value -> !Row.NULLS.contains(value));
  }

  /** The text with one field replaced. */
  String with(int index, String value) {
    Span span = span(index);
    boolean quote = span.quoted() || value.indexOf(delimiter) >= 0 || value.indexOf('"') >= 0;
    return text.substring(0, span.start())
        + (quote ? '"' + value.replace("\"", "\"\"") + '"' : value)
        + text.substring(span.end());
  }

  private Span span(int index) {
    Span span = spanFrom(0, values.get(0));
    for (int i = 1; i <= index; i++) {
      span = spanFrom(text.indexOf(delimiter, span.end()) + 1, values.get(i));
    }
    return span;
  }

  /** The parser has already found the value; this only measures how it was written. */
  private Span spanFrom(int start, String value) {
    int end = start;
    while (end < text.length()
        && text.charAt(end) != delimiter
        && "\r\n".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    String written = text.substring(start, end).stripLeading();
    if (!written.startsWith("\"")) {
      return new Span(start, end, false);
    }
    int quote = end - written.length();
    return new Span(quote, quote + value.replace("\"", "\"\"").length() + 2, true);
  }

  @Override
  public String toString() {
    return "line " + number;
  }
}
