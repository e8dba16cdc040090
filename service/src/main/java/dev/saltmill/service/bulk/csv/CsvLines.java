package dev.saltmill.service.bulk.csv;

import dev.saltmill.service.bulk.csv.CsvLine.Span;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.Locale;
import java.util.NoSuchElementException;

/**
 * Divides text into records, in bounded memory whatever it holds. A CSV library would keep every
 * field of a record, and would not say where each was written.
 */
final class CsvLines implements Iterator<CsvLine> {
  static final int MOST_CHARS = 16 << 20;

  private static final int END = -1;

  private final Reader reader;
  private final Dialect dialect;
  private final int fieldsKept;
  private final CharBuffer buffer = CharBuffer.allocate(8192).flip();
  private long lineNumber;

  private StringBuilder text = new StringBuilder();
  private long firstLine;
  private long length;

  /** Reads on from the start of the given line, and keeps the first fields of each record. */
  CsvLines(Reader reader, Dialect dialect, long lineNumber, int fieldsKept) {
    this.reader = reader;
    this.dialect = dialect;
    this.lineNumber = lineNumber;
    this.fieldsKept = fieldsKept;
  }

  static CsvLines of(String text, Dialect dialect) {
    return new CsvLines(new StringReader(text), dialect, 1, Integer.MAX_VALUE);
  }

  @Override
  public boolean hasNext() {
    return peek(0) != END;
  }

  @Override
  public CsvLine next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    firstLine = lineNumber;
    length = 0;
    var spans = new ArrayList<Span>();
    long fields = 0;
    boolean surplus = false;
    do {
      Span span = field();
      if (fields++ < fieldsKept) {
        spans.add(span);
      } else {
        surplus |= !span.isBlankIn(text);
      }
    } while (takeIf(dialect.delimiter()));
    takeIf('\r');
    takeIf('\n');
    // Only its end shows whether a record is long or has a quote that is never closed.
    if (length > MOST_CHARS) {
      throw fault(
          String.format(
              Locale.ROOT,
              "is too long: it has %d characters in %d fields, and the limit is %d characters;"
                  + " export only the columns that are needed, with one account on each line",
              length,
              fields,
              MOST_CHARS));
    }
    var line = new CsvLine(firstLine, text.toString(), dialect, spans, (int) fields, surplus);
    text = new StringBuilder();
    return line;
  }

  private Span field() {
    int start = text.length();
    if (dialect.quotes()) {
      takeSpaces();
      if (takeIf('"')) {
        return quotedField();
      }
    }
    while (!atFieldEnd()) {
      takeWithEscaped();
    }
    return new Span(start, text.length(), false);
  }

  private Span quotedField() {
    int start = text.length();
    long opened = lineNumber;
    while (peek(0) != '"' || peek(1) == '"') {
      if (peek(0) == END) {
        throw quoteFault("has a quote that is not closed");
      }
      takeIf('"');
      takeWithEscaped();
    }
    var span = new Span(start, text.length(), true);
    take();
    takeSpaces();
    if (!atFieldEnd()) {
      throw quoteFault(
          opened == lineNumber
              ? "has text after a closing quote"
              : "has a quote that is not closed, or else text after its closing quote on line "
                  + lineNumber);
    }
    return span;
  }

  private boolean atFieldEnd() {
    int next = peek(0);
    return next == END
        || next == dialect.delimiter()
        || next == '\n'
        || (next == '\r' && (dialect.loneReturn() || peek(1) == '\n'));
  }

  private void takeSpaces() {
    while (!atFieldEnd() && Character.isWhitespace(peek(0))) {
      take();
    }
  }

  private void takeWithEscaped() {
    if (take() == '\\' && dialect.escapes() && peek(0) != END) {
      take();
    }
  }

  private boolean takeIf(char wanted) {
    boolean found = peek(0) == wanted;
    if (found) {
      take();
    }
    return found;
  }

  /** Moves past a character that {@link #peek} has seen. */
  private char take() {
    char taken = buffer.get();
    if (length++ < MOST_CHARS) {
      text.append(taken);
    }
    if (taken == '\n' || (taken == '\r' && dialect.loneReturn() && peek(0) != '\n')) {
      lineNumber++;
    }
    return taken;
  }

  private int peek(int ahead) {
    while (buffer.remaining() <= ahead) {
      if (!fill()) {
        return END;
      }
    }
    return buffer.get(buffer.position() + ahead);
  }

  private boolean fill() {
    try {
      int count = reader.read(buffer.compact());
      buffer.flip();
      return count >= 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private CommandException quoteFault(String cause) {
    return fault(
        cause
            + "; inside quotes, write a quote twice"
            + (dialect.escapes()
                ? ""
                : ". If PostgreSQL's text COPY or MySQL wrote the file, pass --backslashes"
                    + " escapes"));
  }

  private CommandException fault(String cause) {
    return new CommandException("the row at line " + firstLine + " " + cause);
  }
}
