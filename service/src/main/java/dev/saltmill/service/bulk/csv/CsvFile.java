package dev.saltmill.service.bulk.csv;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A user table in a CSV file. */
public final class CsvFile implements ExportFile {
  /** How {@code credentials export} starts its files, in which no backslash is an escape. */
  public static final String EXPORT_HEADER = "\"tenant\",\"subject\",\"hash\"\r\n";

  /** A dump goes on after its table, with lines that are no rows. */
  private record LinePart(CsvLine line, CsvRows rows, boolean inTable) implements Part {
    @Override
    public Optional<Row> row() {
      return inTable ? rows.rowOf(line) : Optional.empty();
    }

    @Override
    public String text() {
      return line.text();
    }

    @Override
    public String withHash(String hash) {
      return line.with(rows.hashColumn(), hash);
    }

    @Override
    public int weight() {
      return line.weight();
    }
  }

  private final Path path;
  private final Charset charset;
  private final boolean copyText;
  private final CsvLayout layout;
  private final Dialect dialect;
  private final CsvRows rows;

  /** With null for {@code backslashes}, reading stops at a value that could hold an escape. */
  public CsvFile(Path path, Charset charset, @Nullable Backslashes backslashes, Columns columns)
      throws IOException {
    this(
        path,
        charset,
        backslashes,
        columns,
        false,
        start -> CsvLayout.find(path, start, columns.hash()));
  }

  /** PostgreSQL's or MySQL's text: with a header, with numbers for columns, or inside a dump. */
  public static CsvFile copy(Path path, Charset charset, Columns columns) throws IOException {
    String hash = columns.hash();
    return new CsvFile(
        path,
        charset,
        Backslashes.ESCAPES,
        columns,
        true,
        start ->
            hash.matches("[0-9]+")
                ? CopyLayouts.numbered(path, start)
                : CopyLayouts.ofDump(start, hash)
                    .orElseGet(() -> CsvLayout.find(path, start, hash)));
  }

  private CsvFile(
      Path path,
      Charset charset,
      @Nullable Backslashes backslashes,
      Columns columns,
      boolean copyText,
      Function<String, CsvLayout> layouts)
      throws IOException {
    this.path = path;
    this.charset = charset;
    this.copyText = copyText;
    ExportFile.requirePlain(path);
    String start = readStart();
    this.layout = layouts.apply(start);
    String table = start.substring(layout.preamble().length());
    boolean ownExport = table.startsWith(EXPORT_HEADER);
    this.rows =
        new CsvRows(
            layout,
            columns,
            backslashes == null && ownExport ? Backslashes.LITERAL : backslashes,
            copyText);
    this.dialect =
        backslashes == Backslashes.ESCAPES
            ? Dialect.escaped(layout.delimiter(), table, rows.hashColumn())
            : Dialect.csv(layout.delimiter());
  }

  /** Whether it was opened as COPY's text, and not as CSV. */
  public boolean isCopyText() {
    return copyText;
  }

  public boolean hasColumn(String name) {
    return layout.has(name);
  }

  @Override
  public Stream<Row> rows() {
    return parts()
        .skip(layout.origin() == CsvLayout.Names.HEADER ? 1 : 0)
        .flatMap(part -> part.row().stream());
  }

  @Override
  public Stream<Part> parts() {
    var ended = new AtomicBoolean();
    return lines()
        .map(
            line -> {
              if (ended.get()) {
                requireNoSecondTable(line);
              } else if (layout.origin() == CsvLayout.Names.STATEMENT) {
                ended.set(rows.isEndOfData(line));
              }
              return new LinePart(line, rows, !ended.get());
            });
  }

  private void requireNoSecondTable(CsvLine line) {
    String hash = layout.names().get(rows.hashColumn());
    if (CopyLayouts.ofDump(line.text(), hash).isPresent()) {
      throw new CommandException(
          "%s starts a second table with a column %s; dump only the users, with pg_dump --table"
              .formatted(line, hash));
    }
  }

  /** The header and every record after it. The stream must be closed. */
  private Stream<CsvLine> lines() {
    try {
      BufferedReader reader = Files.newBufferedReader(path, charset);
      if (reader.skip(preamble().length()) < preamble().length()) {
        throw new CommandException(path + " changed while it was being read; run again");
      }
      Iterator<CsvLine> lines =
          new CsvLines(reader, dialect, layout.headerLine(), layout.names().size());
      return StreamSupport.stream(
              Spliterators.spliteratorUnknownSize(lines, Spliterator.ORDERED), false)
          .onClose(() -> close(reader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String preamble() {
    return layout.preamble();
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public Charset charset() {
    return charset;
  }

  private String readStart() throws IOException {
    CharBuffer start = CharBuffer.allocate(CsvLayout.START_CHARS);
    try (Reader reader = Files.newBufferedReader(path, charset)) {
      return reader.read(start) < 0 ? "" : start.flip().toString();
    }
  }

  private static void close(Reader reader) {
    try {
      reader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
