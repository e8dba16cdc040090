package dev.saltmill.service.bulk.csv;

/** What a backslash in a file means. The file itself cannot show it. */
public enum Backslashes {
  /** Itself, as in CSV. */
  LITERAL,
  /** The start of one of the {@link BackslashEscapes}. */
  ESCAPES
}
