package dev.saltmill.service.bulk.rows;

import dev.saltmill.service.common.CommandException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Rows in a text file. The file is never changed: new hashes go into a copy, part by part. */
public non-sealed interface ExportFile extends RowSource {
  /** Stops at a pipe or a folder. */
  static void requirePlain(Path path) {
    CommandException.require(
        !Files.exists(path) || Files.isRegularFile(path),
        path + " is not a plain file; it is read more than once, so save it to one first");
  }

  Path path();

  /** What to tell the operator if the copy is of another shape than the file. */
  default Optional<String> copyNote() {
    return Optional.empty();
  }

  /** The encoding of the copy. */
  Charset charset();

  /** The text before the first part. */
  String preamble();

  /** All the rest of the text, in order and the same each time. The stream must be closed. */
  Stream<Part> parts();

  /** A stretch of the text that holds at most one row. Any thread may use it. */
  interface Part {
    /** Nothing for a header or a blank line. */
    Optional<Row> row();

    String text();

    /** The text with the row's hash replaced. */
    String withHash(String hash);

    /** About how much memory it holds, in characters. */
    int weight();
  }
}
