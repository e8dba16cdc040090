package dev.saltmill.service.bulk.shapes;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The CSV of {@code firebase auth:export}. Firebase escapes neither quotes nor line breaks in
 * display names, so a user's text can look like a row. Each line must therefore be a whole user.
 */
final class FirebaseCsvReader implements PartReader {
  private static final List<String> NAMES =
      List.of("localId", "email", "emailVerified", "passwordHash", "salt");

  /** Up to the time of creation, which follows every field that could hold a line break. */
  private static final int LEAST_FIELDS = 24;

  /** The one around emailVerified. A spreadsheet may have added quotes, or changed it. */
  private static final Pattern DELIMITER =
      Pattern.compile("(?i)([,;\t|]) *+\"?(?:true|false)\"? *+\\1");

  /**
   * Base64 of 64 bytes, which only the signer key can match to a password. A string that describes
   * itself would need no key.
   */
  private static final Pattern HASH = Pattern.compile("[A-Za-z0-9+/_-]{86}(?:==)?");

  private static final Pattern NO_VALUES = Pattern.compile("[\\s,;|\"]*+|sep=.");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");

  private final Lines lines;
  private final Accounts accounts;
  private final Map<String, Integer> indexes;
  private final Map<String, Pattern> fieldsByDelimiter = new HashMap<>();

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
    List<String> values = firstFields(line.content());
    if (values.size() < LEAST_FIELDS) {
      throw new CommandException(
          line
              + " is not a whole user. A display name may go on in the next line, where it could"
              + " pass for another user; export the users as JSON, with firebase auth:export"
              + " users.json");
    }
    return Piece.fixed(line.text(), rowOf(line.toString(), values));
  }

  private List<String> firstFields(String line) {
    Matcher found = DELIMITER.matcher(line);
    String delimiter = found.find() ? found.group(1) : ",";
    return fieldsByDelimiter
        .computeIfAbsent(delimiter, FirebaseCsvReader::fieldBefore)
        .matcher(line + delimiter)
        .results()
        .limit(LEAST_FIELDS)
        .map(field -> requireNonNullElse(field.group(1), field.group(2)).strip())
        .toList();
  }

  /** Text in quotes or without them. It fails at a quote that the line does not close. */
  private static Pattern fieldBefore(String delimiter) {
    return Pattern.compile(
        "(?s)\\G *+(?:\"(.*?)\" *+|(?!\")([^%1$s]*+))[%1$s]".formatted(delimiter));
  }

  private Row rowOf(String place, List<String> values) {
    // The one field whose form is always known shows that none before it has shifted.
    if (!BOOLEAN.matcher(values.get(2)).matches()) {
      return Row.faulty(
          place,
          "",
          "it does not start with an id, an address, true or false, a hash and a salt; if it is a"
              + " user, export the users as JSON");
    }
    Row row = accounts.read(place, new ListedFields(indexes, values));
    return row.hash().isEmpty() || HASH.matcher(row.hash()).matches()
        ? row
        : Row.faulty(
            place,
            "",
            "its hash is not one of Firebase's; if it is a user, export the users as JSON");
  }
}
