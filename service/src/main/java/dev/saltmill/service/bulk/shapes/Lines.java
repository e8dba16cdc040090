package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Divides text into lines. Unlike the JDK's readers, it keeps their ends and bounds their length.
 */
final class Lines {
  static final char BYTE_ORDER_MARK = '\ufeff';

  /**
   * One line.
   *
   * @param text all of it, with its end
   * @param start where its content starts: after a byte order mark, if it has one
   */
  record Line(long number, String text, int start, int end) {
    String content() {
      return text.substring(start, end);
    }

    String ending() {
      return text.substring(end);
    }

    @Override
    public String toString() {
      return "line " + number;
    }
  }

  private final Reader reader;
  private final CharBuffer buffer = CharBuffer.allocate(8192).flip();
  private long number;

  Lines(Reader reader) {
    this.reader = reader;
  }

  /** Null at the end. */
  @Nullable Line next() throws IOException {
    if (peek() < 0) {
      require(number > 0, "the file is empty; export it again");
      return null;
    }
    number++;
    // Files that were joined have a mark at the start of each.
    int start = peek() == BYTE_ORDER_MARK ? 1 : 0;
    var text = new StringBuilder();
    for (int next = peek(); next >= 0 && next != '\r' && next != '\n'; next = peek()) {
      if (next == 0) {
        throw new CommandException(
            "line "
                + number
                + " has a NUL, so it is not plain text; if the file is UTF-16, pass"
                + " --encoding UTF-16LE");
      }
      if (text.length() == PartReader.MOST_CHARS) {
        throw PartReader.tooLong("text", number, "check --from");
      }
      text.append(buffer.get());
    }
    int end = text.length();
    if (peek() == '\r') {
      text.append(buffer.get());
    }
    if (peek() == '\n') {
      text.append(buffer.get());
    }
    return new Line(number, text.toString(), start, end);
  }

  private int peek() throws IOException {
    if (!buffer.hasRemaining()) {
      int count = reader.read(buffer.clear());
      buffer.flip();
      if (count < 0) {
        return -1;
      }
    }
    return buffer.get(buffer.position());
  }
}
