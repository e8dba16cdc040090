package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.Json;
import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Streams the records of an array, of JSON Lines, or of a list inside an object. */
final class JsonReader implements PartReader {
  private static final int MOST_DEPTH = 100;

  /** The text around the records is handed on in parts of about this size. */
  private static final int FILLER_CHARS = 1 << 16;

  /** What editors and Python leave in a file is let through, since it changes no value. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MOST_DEPTH).build())
          // The table of names would grow with the file.
          .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private static final String NAME_THE_LIST =
      "if the accounts are a list inside an object, give a path such as users[].hash";

  private final JsonUsers users;
  private final Accounts accounts;
  private final Tape tape;
  private final JsonParser parser;
  private long line = 1;
  private long records;
  private boolean inList;
  private boolean listSeen;
  private boolean ended;

  JsonReader(Reader text, JsonUsers users) {
    this.users = users;
    this.accounts = new Accounts(users.columns());
    this.tape = new Tape(text, () -> PartReader.tooLong("record", line, NAME_THE_LIST));
    this.parser = FACTORY.createParser(ObjectReadContext.empty(), tape);
  }

  @Override
  public @Nullable Part next() throws IOException {
    try {
      return ended ? null : nextPart();
    } catch (JacksonIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      throw explain(e);
    }
  }

  private Part nextPart() {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      TokenStreamLocation place = parser.currentTokenLocation();
      line = place.getLineNr();
      if (inList && token == JsonToken.END_ARRAY) {
        inList = false;
      } else if (!inList && token == JsonToken.START_ARRAY && isTheList()) {
        enterList();
      } else if (inList || users.list().isEmpty()) {
        return record();
      } else if (token != JsonToken.PROPERTY_NAME
          && place.getCharOffset() - tape.offset() > FILLER_CHARS) {
        return Piece.filler(tape.cut(place.getCharOffset()));
      }
    }
    ended = true;
    requireAccounts();
    return Piece.filler(tape.rest());
  }

  /** Keycloak puts several realms in an array, so the list may lie within one. */
  private boolean isTheList() {
    String pointer = parser.streamReadContext().getParent().pathAsPointer().toString();
    return pointer.equals(users.list())
        || pointer.replaceFirst("^/[0-9]+", "").equals(users.list());
  }

  private void enterList() {
    require(
        !listSeen || users.list().isEmpty(),
        "line "
            + line
            + " starts a second list of users, whose ids may be those of the first; give one realm"
            + " or file at a time");
    inList = true;
    listSeen = true;
  }

  private Part record() {
    records++;
    String place = "record " + records + " at line " + line;
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      parser.skipChildren();
      parser.finishToken();
      return Piece.fixed(cut(), Row.faulty(place, "", "it is not a JSON object; take it out"));
    }
    var record = new JsonRecord(parser, users.wanted());
    long offset = tape.offset();
    String text = cut();
    Optional<Row> row = users.fieldsOf(record, place).map(fields -> accounts.read(place, fields));
    if (row.isEmpty()) {
      return Piece.filler(text);
    }
    JsonRecord.Value hash = record.value(users.hashPointer(record)).orElse(null);
    if (hash == null || row.get().hash().isEmpty()) {
      return Piece.fixed(text, row.get());
    }
    if (hash.kind() != JsonToken.VALUE_STRING) {
      return Piece.fixed(
          text, Row.faulty(place, row.get().id(), "its hash is not a string; export it as one"));
    }
    return new Piece(
        text,
        row,
        (int) (hash.start() - offset),
        (int) (hash.end() - offset),
        Json.MAPPER::writeValueAsString);
  }

  private String cut() {
    return tape.cut(parser.currentLocation().getCharOffset());
  }

  private void requireAccounts() {
    if (records > 0) {
      accounts.requireAllSeen(
          "check --from and the spelling of the names, and that the export includes it"
              + (listSeen ? "" : "; " + NAME_THE_LIST));
    } else {
      require(
          listSeen,
          users.list().isEmpty()
              ? "the file is empty; export it again"
              : "the file has no list at "
                  + users.list()
                  + "; check --from, and that the export includes the users");
    }
  }

  /** The parser's own message may quote a hash. */
  private CommandException explain(JacksonException e) {
    TokenStreamLocation place = parser.currentLocation();
    String cause;
    if (e instanceof StreamConstraintsException) {
      cause =
          "is nested more than "
              + MOST_DEPTH
              + " deep, or has a name or number of absurd length; export only what is needed";
    } else if (e instanceof UnexpectedEndOfInputException
        || String.valueOf(e.getOriginalMessage()).startsWith("Unexpected end-of-input")) {
      cause = "ends too soon; the file was cut off, so export or copy it again";
    } else {
      cause =
          "is not valid; look there for a missing or stray quote, comma or bracket, and check"
              + " --from and --encoding";
    }
    return new CommandException(
        "the JSON at line %s, column %s %s"
            .formatted(place.getLineNr(), place.getColumnNr(), cause));
  }
}
