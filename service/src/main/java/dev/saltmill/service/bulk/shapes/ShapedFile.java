package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.Row;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A file that is read from its start, by a new reader for each pass. */
record ShapedFile(Path path, Charset charset, Function<Reader, PartReader> readers)
    implements ExportFile {
  @Override
  public String preamble() {
    return "";
  }

  @Override
  public Stream<Row> rows() {
    return parts().flatMap(part -> part.row().stream());
  }

  @Override
  public Stream<Part> parts() {
    try {
      Reader text = Files.newBufferedReader(path, charset);
      return StreamSupport.stream(() -> new Pass(readers.apply(text)), Spliterator.ORDERED, false)
          .onClose(() -> close(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void close(Reader text) {
    try {
      text.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Pass extends Spliterators.AbstractSpliterator<Part> {
    private final PartReader reader;

    Pass(PartReader reader) {
      super(Long.MAX_VALUE, ORDERED);
      this.reader = reader;
    }

    @Override
    public boolean tryAdvance(Consumer<? super Part> action) {
      try {
        Optional<Part> part = Optional.ofNullable(reader.next());
        part.ifPresent(action);
        return part.isPresent();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
