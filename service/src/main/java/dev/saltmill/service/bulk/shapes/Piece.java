package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Text with the place of its hash, so that a new one is spliced in and all else stays as it was.
 *
 * @param spelling how the shape writes a hash in that place
 */
record Piece(String text, Optional<Row> row, int start, int end, UnaryOperator<String> spelling)
    implements Part {
  /** Text that holds no account. */
  static Piece filler(String text) {
    return new Piece(text, Optional.empty(), 0, 0, UnaryOperator.identity());
  }

  /** An account whose text is never rewritten. */
  static Piece fixed(String text, Row row) {
    return new Piece(
        text,
        Optional.of(row),
        0,
        0,
        hash -> {
          throw new IllegalStateException(row.place() + " has no place for a hash");
        });
  }

  @Override
  public String withHash(String hash) {
    return text.substring(0, start) + spelling.apply(hash) + text.substring(end);
  }

  @Override
  public int weight() {
    return text.length();
  }

  @Override
  public String toString() {
    return "Piece[hidden]";
  }
}
