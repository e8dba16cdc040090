package dev.saltmill.service.bulk.mongo;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNull;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonValue;

/** The fields that make a document a row. Each is named by a dotted path. */
final class Fields {
  private final Columns columns;

  Fields(Columns columns) {
    this.columns = columns;
    require(
        columns.id() == null || columns.id().equals("_id"),
        "a document's id is its _id; leave out --id-column");
    for (String path : paths()) {
      require(
          Stream.of(path.split("\\.", -1)).allMatch(name -> name.matches("[^$].*")),
          path + " is not a field's path, such as services.password.bcrypt");
    }
    require(
        !isInId(hash()) && !hash().equals(columns.context()),
        "--column must name a field that is neither the _id nor the context");
  }

  String hash() {
    return columns.hash();
  }

  List<String> paths() {
    return Stream.of(
            Stream.of(hash()),
            Stream.ofNullable(columns.context()),
            columns.options().values().stream())
        .flatMap(paths -> paths)
        .toList();
  }

  /** The id comes whole, even if a path leads into it. */
  BsonDocument projection() {
    var projection = new BsonDocument("_id", new BsonInt32(1));
    paths().stream()
        .filter(path -> !isInId(path))
        .forEach(path -> projection.put(path, new BsonInt32(1)));
    return projection;
  }

  static BsonValue idOf(BsonDocument document) {
    BsonValue id = document.get("_id");
    require(id != null, "a document has no _id; pass the collection under this view as --table");
    return requireNonNull(id);
  }

  Row rowOf(BsonDocument document) {
    String id = Ids.spell(idOf(document));
    // An id is a user's text, and must not move the cursor of the terminal that shows it.
    String place = "id " + id.replaceAll("\\p{Cc}", "?");
    for (String path : paths()) {
      BsonValue value = at(document, path);
      boolean usable = path.equals(hash()) ? value.isString() : Ids.plain(value).isPresent();
      if (!usable && !value.isNull()) {
        String type = value.getBsonType().name().toLowerCase(Locale.ROOT);
        return Row.faulty(
            place,
            id,
            "the path %s meets a value of the type %s; store a string there".formatted(path, type));
      }
    }
    var options = new HashMap<String, String>();
    columns
        .options()
        .forEach(
            (option, path) ->
                Ids.plain(at(document, path)).ifPresent(value -> options.put(option, value)));
    return new Row(
        place,
        id,
        Ids.plain(at(document, hash())).orElse(""),
        options,
        columns.context() == null ? null : Ids.plain(at(document, columns.context())).orElse(""),
        null);
  }

  /** A path stops at an array, which could hold several values. A missing field is null. */
  private static BsonValue at(BsonDocument document, String path) {
    BsonValue value = document;
    for (String name : path.split("\\.", -1)) {
      if (!value.isDocument()) {
        return value.isArray() ? value : BsonNull.VALUE;
      }
      value = value.asDocument().get(name, BsonNull.VALUE);
    }
    return value;
  }

  private static boolean isInId(String path) {
    return path.equals("_id") || path.startsWith("_id.");
  }
}
