package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Supplier;

/** Keeps the text that a parser has read until it is cut off, so that it can be copied exactly. */
final class Tape extends Reader {
  private final Reader source;
  private final StringBuilder kept = new StringBuilder();
  private final Supplier<CommandException> overflow;

  /** Where the text that is not yet cut off starts, in the file and in what is kept. */
  private long offset;

  private int head;

  Tape(Reader source, Supplier<CommandException> overflow) {
    this.source = source;
    this.overflow = overflow;
  }

  long offset() {
    return offset;
  }

  /** The text from the last cut up to an offset in the file. */
  String cut(long end) {
    int from = head;
    head += (int) (end - offset);
    offset = end;
    return kept.substring(from, head);
  }

  String rest() {
    return cut(offset + kept.length() - head);
  }

  @Override
  public int read(char[] buffer, int from, int length) throws IOException {
    kept.delete(0, head);
    head = 0;
    if (kept.length() > PartReader.MOST_CHARS) {
      throw overflow.get();
    }
    boolean first = offset == 0 && kept.isEmpty();
    int count = source.read(buffer, from, length);
    if (count > 0) {
      kept.append(buffer, from, count);
      // The parser would refuse the mark, and leaving it out would shift every offset.
      if (first && buffer[from] == Lines.BYTE_ORDER_MARK) {
        buffer[from] = ' ';
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
