package dev.saltmill.service.bulk.shapes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Text in a real file, read as a shape. */
record Samples(Path folder) {
  ExportFile open(Shape shape, String text, String hash, String id) throws IOException {
    Path file = Files.writeString(folder.resolve("export"), text);
    return shape.open(file, UTF_8, new Columns(hash, id, null, Map.of()), null, null);
  }

  ExportFile open(Shape shape, String text) throws IOException {
    return open(shape, text, shape.hashColumn().orElse("hash"), shape.idColumn().orElse("id"));
  }

  /** Each row as id=hash, or as its place and fault. */
  static List<String> rowsOf(ExportFile file) {
    try (Stream<Row> rows = file.rows()) {
      return rows.map(
              row ->
                  row.fault() == null
                      ? row.id() + "=" + row.hash()
                      : row.place() + ": " + row.fault())
          .toList();
    }
  }

  /** The copy in which every hash is the given one. */
  static String copyOf(ExportFile file, String hash) {
    try (Stream<Part> parts = file.parts()) {
      return parts
          .map(
              part ->
                  part.row().filter(row -> !row.hash().isEmpty()).isPresent()
                      ? part.withHash(hash)
                      : part.text())
          .collect(Collectors.joining("", file.preamble(), ""));
    }
  }
}
