package dev.saltmill.service.bulk.shapes;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The CSV of {@code firebase auth:export}. Firebase does not escape the quotes in display names, so
 * a CSV parser would stop at them or swallow the next users. Only the fields before those are read.
 */
final class FirebaseCsvReader implements PartReader {
  private static final List<String> NAMES =
      List.of("localId", "email", "emailVerified", "passwordHash", "salt");

  /** A spreadsheet may have added quotes, or changed the delimiter. */
  private static final Pattern FIELD =
      Pattern.compile("\\G *+(?:\"([^\"]*+)\" *+|([^,;\t|]*+))[,;\t|]");

  private static final Pattern NO_VALUES = Pattern.compile("[\\s,;|\"]*+|sep=.");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");

  private final Lines lines;
  private final Accounts accounts;
  private final Map<String, Integer> indexes;

  FirebaseCsvReader(Reader text, Columns columns) {
    this.lines = new Lines(text);
    this.accounts = new Accounts(columns);
    this.indexes = ListedFields.indexes(columns, NAMES);
  }

  @Override
  public @Nullable Part next() throws IOException {
    Lines.Line line = lines.next();
    if (line == null) {
      return null;
    }
    if (NO_VALUES.matcher(line.content()).matches()) {
      return Piece.filler(line.text());
    }
    List<String> values =
        FIELD
            .matcher(line.content() + ",")
            .results()
            .limit(NAMES.size())
            .map(field -> requireNonNullElse(field.group(1), field.group(2)).strip())
            .toList();
    // The one field whose form is known shows that none before it has shifted.
    boolean whole = values.size() == NAMES.size() && BOOLEAN.matcher(values.get(2)).matches();
    return Piece.fixed(
        line.text(),
        whole
            ? accounts.read(line.toString(), new ListedFields(indexes, values))
            : Row.faulty(
                line.toString(),
                "",
                "it does not start with an id, an address, true or false, a hash and a salt; if it"
                    + " is a user, export the users as JSON"));
  }
}
