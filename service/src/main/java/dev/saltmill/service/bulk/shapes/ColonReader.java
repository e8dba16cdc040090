package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** htpasswd and shadow files: a user and a hash on each line, and perhaps more, between colons. */
final class ColonReader implements PartReader {
  private static final List<String> NAMES = List.of("user", "hash");

  private final Lines lines;
  private final Accounts accounts;
  private final Map<String, Integer> indexes;

  /** What starts a line that is no account. In shadow, + and - refer to NIS. */
  private final String skipped;

  ColonReader(Reader text, Columns columns, boolean shadow) {
    this.lines = new Lines(text);
    this.accounts = new Accounts(columns);
    this.indexes = ListedFields.indexes(columns, NAMES);
    this.skipped = shadow ? "#+-" : "#";
    require(
        Columns.indexOf(columns.hash(), NAMES) == 1,
        "the hash is the second field of each line; leave out --column");
  }

  @Override
  public @Nullable Part next() throws IOException {
    Lines.Line line = lines.next();
    if (line == null) {
      return null;
    }
    String content = line.content();
    if (content.isBlank() || skipped.indexOf(content.strip().charAt(0)) >= 0) {
      return Piece.filler(line.text());
    }
    String[] fields = content.split(":", 3);
    if (fields.length < 2 || fields[0].isBlank()) {
      return Piece.fixed(
          line.text(),
          Row.faulty(
              line.toString(),
              "",
              "it does not start with a user and a colon; check --from, or put # before a"
                  + " comment"));
    }
    String hash = fields[1].strip();
    Row row =
        accounts.read(line.toString(), new ListedFields(indexes, List.of(fields[0].strip(), hash)));
    int start = line.start() + fields[0].length() + 1 + fields[1].indexOf(hash);
    return new Piece(
        line.text(), Optional.of(row), start, start + hash.length(), ColonReader::spelled);
  }

  private static String spelled(String hash) {
    require(
        hash.indexOf(':') < 0,
        "a new hash has a colon, which this file cannot hold; choose another profile or spelling");
    return hash;
  }
}
