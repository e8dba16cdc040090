package dev.saltmill.service.bulk.csv;

/**
 * How a file's text divides into records and fields.
 *
 * @param quotes whether a field may stand in quotes; if not, a quote is a character like any other
 * @param escapes whether a backslash takes the character after it along
 * @param loneReturn whether a carriage return ends a line without a line feed after it
 */
record Dialect(char delimiter, boolean quotes, boolean escapes, boolean loneReturn) {
  static Dialect csv(char delimiter) {
    return new Dialect(delimiter, true, false, true);
  }

  /**
   * The dialect of an export with escapes. MySQL can put every text in quotes, and PostgreSQL puts
   * none there, so that a salt may start with one. No hash does, which tells the two apart.
   *
   * @param start the first part of the file, from its header on
   */
  static Dialect escaped(char delimiter, String start, int hashColumn) {
    // MySQL leaves a carriage return in a value as it is.
    var bare = new Dialect(delimiter, false, true, start.indexOf('\n') < 0);
    for (var lines = CsvLines.of(start, bare); lines.hasNext(); ) {
      CsvLine line = lines.next();
      if (line.fields() > hashColumn && line.written(hashColumn).stripLeading().startsWith("\"")) {
        return new Dialect(delimiter, true, true, bare.loneReturn());
      }
    }
    return bare;
  }
}
