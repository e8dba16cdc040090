package dev.saltmill.service.bulk.mongo;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.bson.BsonBinary;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.bson.types.ObjectId;

/**
 * Spells each {@code _id} as text that no other has, whatever their types. Journals and shards
 * depend on the spelling, so never change it.
 */
final class Ids {
  private static final Pattern OBJECT_ID = Pattern.compile("[0-9a-f]{24}");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,17}");
  private static final Pattern DASHED =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final String EXTENDED = "{\"_id\":";
  private static final JsonWriterSettings EXACT =
      JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

  private Ids() {}

  /** Plainly if that reads back as the same id, and else in Extended JSON. */
  static String spell(BsonValue id) {
    BsonValue wide = id.isInt32() ? new BsonInt64(id.asInt32().getValue()) : id;
    return plain(wide)
        .filter(text -> !text.isEmpty() && !text.startsWith(EXTENDED) && parse(text).equals(wide))
        .orElseGet(() -> new BsonDocument("_id", wide).toJson(EXACT));
  }

  static BsonValue parse(String text) {
    if (text.startsWith(EXTENDED)) {
      return JsonDocuments.parse(text, "an id that starts with " + EXTENDED)
          .get("_id", new BsonString(text));
    }
    if (OBJECT_ID.matcher(text).matches()) {
      return new BsonObjectId(new ObjectId(text));
    }
    if (INTEGER.matcher(text).matches()) {
      return new BsonInt64(Long.parseLong(text));
    }
    return DASHED.matcher(text).matches()
        ? new BsonBinary(UUID.fromString(text))
        : new BsonString(text);
  }

  /** A value as any application would print it, if its type has one such form. */
  static Optional<String> plain(BsonValue value) {
    return Optional.ofNullable(
        switch (value.getBsonType()) {
          case STRING -> value.asString().getValue();
          case OBJECT_ID -> value.asObjectId().getValue().toHexString();
          case INT32, INT64 -> Long.toString(value.asNumber().longValue());
          case DOUBLE ->
              isWhole(value.asDouble().getValue())
                  ? Long.toString(value.asNumber().longValue())
                  : null;
          case BINARY -> isUuid(value.asBinary()) ? value.asBinary().asUuid().toString() : null;
          default -> null;
        });
  }

  /** JavaScript's numbers are often stored as doubles. */
  private static boolean isWhole(double number) {
    return number == Math.rint(number) && Math.abs(number) <= 0x1p53;
  }

  /** The legacy subtype's byte order depends on the driver that wrote it. */
  private static boolean isUuid(BsonBinary binary) {
    return binary.getType() == BsonBinarySubType.UUID_STANDARD.getValue()
        && binary.getData().length == 16;
  }
}
