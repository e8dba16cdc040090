package dev.saltmill.service.bulk.csv;

import java.util.Optional;

/**
 * The escapes that PostgreSQL's COPY and MySQL's exports write. The two agree on those. They differ
 * on others that they only read, such as octal bytes, so those are not escapes here.
 */
record BackslashEscapes(char delimiter) {
  /** A whole field that stands for NULL. */
  static final String NULL = "\\N";

  private static final String LETTERS = "0bfnrtvZ";
  private static final String CONTROLS = "\0\b\f\n\r\t\u000b\u001a";
  private static final String THEMSELVES = "\\\"'\r\n";

  /** The text that a field stands for; nothing if it has a backslash that no export writes. */
  Optional<String> decode(String field) {
    var text = new StringBuilder();
    int from = 0;
    for (int at = field.indexOf('\\'); at >= 0; at = field.indexOf('\\', from)) {
      if (at + 1 == field.length()) {
        return Optional.empty();
      }
      char escaped = field.charAt(at + 1);
      int letter = LETTERS.indexOf(escaped);
      if (letter < 0 && escaped != delimiter && THEMSELVES.indexOf(escaped) < 0) {
        return Optional.empty();
      }
      text.append(field, from, at).append(letter < 0 ? escaped : CONTROLS.charAt(letter));
      from = at + 2;
    }
    return Optional.of(from == 0 ? field : text.append(field, from, field.length()).toString());
  }

  /** Spells printable text as a field, which is to stand inside quotes or without them. */
  String encode(String text, boolean quoted) {
    String special = String.valueOf(quoted ? '"' : delimiter);
    return text.replace("\\", "\\\\").replace(special, "\\" + special);
  }

  /** Whether a field that was read as literal text would mean something else in an export. */
  boolean couldBeIn(String field) {
    return field.indexOf('\\') >= 0 && (decode(field).isPresent() || couldGoOnAfter(field));
  }

  /** Whether such a field could have escaped the delimiter or line end that seemed to end it. */
  boolean couldGoOnAfter(String field) {
    return field.endsWith("\\") && decode(field + delimiter).isPresent() && decode(field).isEmpty();
  }
}
