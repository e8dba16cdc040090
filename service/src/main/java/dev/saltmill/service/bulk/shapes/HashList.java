package dev.saltmill.service.bulk.shapes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.csv.FormulaGuard;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.Row;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** A file that has no place for a Saltmill string. Its copy is a CSV file of ids and hashes. */
record HashList(ExportFile source) implements ExportFile {
  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  @Override
  public Path path() {
    return source.path();
  }

  @Override
  public Charset charset() {
    return UTF_8;
  }

  @Override
  public String preamble() {
    return line("id", "hash");
  }

  @Override
  public Optional<String> copyNote() {
    return Optional.of(
        "This shape cannot hold the new hashes, so the output is a CSV file with the columns id"
            + " and hash.");
  }

  @Override
  public Stream<Row> rows() {
    return source.rows().map(HashList::requireId);
  }

  @Override
  public Stream<Part> parts() {
    return rows().filter(row -> !row.id().isEmpty()).map(HashList::partOf);
  }

  private static Row requireId(Row row) {
    return row.id().isEmpty() && !row.hash().isEmpty()
        ? Row.faulty(row.place(), "", "it has no id; choose an --id-column that every user has")
        : row;
  }

  private static Part partOf(Row row) {
    String text = line(row.id(), row.hash());
    return new Piece(text, Optional.of(row), 0, text.length(), hash -> line(row.id(), hash));
  }

  /** An import must find the same id. Outside quotes, it strips spaces and takes \N for NULL. */
  private static String line(String id, String hash) {
    CSVFormat format = id.equals(id.strip()) && !id.contains("\\") ? CSVFormat.RFC4180 : QUOTED;
    return format.format(FormulaGuard.preserve(id), hash) + "\r\n";
  }
}
