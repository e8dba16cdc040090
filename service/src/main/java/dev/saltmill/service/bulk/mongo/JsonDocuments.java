package dev.saltmill.service.bulk.mongo;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.common.CommandException;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.codecs.DecoderContext;
import org.bson.json.JsonParseException;
import org.bson.json.JsonReader;

/** Reads Extended JSON that a person may have typed. */
final class JsonDocuments {
  private JsonDocuments() {}

  /** Unlike {@link BsonDocument#parse}, it does not drop what follows the document. */
  static BsonDocument parse(String text, String what) {
    String refusal = what + " must be one JSON document, such as {\"kind\": \"local\"}";
    try (var reader = new JsonReader(text)) {
      BsonDocument document =
          new BsonDocumentCodec().decode(reader, DecoderContext.builder().build());
      require(reader.readBsonType() == BsonType.END_OF_DOCUMENT, refusal);
      return document;
    } catch (JsonParseException | BSONException | IllegalArgumentException e) {
      throw new CommandException(refusal);
    }
  }
}
