package dev.saltmill.service.cli.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.csv.Backslashes;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.rows.Columns;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how the text of a file is to be read. */
final class TextOptions {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = Encodings.class,
      description = "The file's encoding, such as windows-1252 or UTF-16LE. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--backslashes",
      paramLabel = "literal|escapes",
      description =
          "What a backslash in the file is: itself, or an escape of PostgreSQL's text COPY or of"
              + " MySQL. Needed only where a value could be either.")
  private @Nullable Backslashes backslashes;

  CsvFile open(Path path, Columns columns) throws IOException {
    return new CsvFile(path, encoding, backslashes, columns);
  }

  /** Everything here that affects what a file's rows become. */
  String fingerprint() {
    return backslashes == null ? encoding.toString() : encoding + " " + backslashes;
  }

  /** Picocli's own message names a Java exception. */
  static final class Encodings implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            "there is no encoding " + name + "; give a name such as windows-1252 or UTF-16LE");
      }
    }
  }
}
