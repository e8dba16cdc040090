package dev.saltmill.service.bulk.mongo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.MongoOperationTimeoutException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.Updates;
import dev.saltmill.service.bulk.rows.Swap;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Replaces hashes by compare-and-swap. Each swap is one atomic update of one document. */
final class DocumentWriter {
  private final MongoCollection<BsonDocument> collection;
  private final String path;
  private final Bson where;
  private long inUse;

  DocumentWriter(MongoCollection<BsonDocument> collection, String path, Bson where) {
    this.collection = collection;
    this.path = path;
    this.where = where;
  }

  long rowsInUse() {
    return inUse;
  }

  int apply(List<Swap> swaps) {
    if (swaps.isEmpty()) {
      return 0;
    }
    try {
      return attempt(swaps);
    } catch (MongoOperationTimeoutException e) {
      int applied = swaps.stream().mapToInt(this::applyAlone).sum();
      // It changes nothing, and is acknowledged once the writes that timed out are durable.
      collection.updateOne(Filters.in("_id", List.of()), Updates.set(path, ""));
      return applied;
    }
  }

  boolean holds(String id, String hash) {
    return exists(Filters.and(having(id, hash), where));
  }

  /** A write would wait for as long as an application's transaction holds its document. */
  private int attempt(List<Swap> swaps) {
    List<UpdateOneModel<BsonDocument>> updates =
        swaps.stream()
            .map(
                swap ->
                    new UpdateOneModel<BsonDocument>(
                        Filters.and(having(swap.id(), swap.from()), where),
                        Updates.set(path, swap.to())))
            .toList();
    return collection.withTimeout(2, SECONDS).bulkWrite(updates).getMatchedCount();
  }

  /** A write that timed out may have taken effect, so the document is asked. */
  private int applyAlone(Swap swap) {
    Bson done = having(swap.id(), swap.to());
    if (exists(done)) {
      return 1;
    }
    try {
      return attempt(List.of(swap));
    } catch (MongoOperationTimeoutException e) {
      if (exists(done)) {
        return 1;
      }
      inUse++;
      return 0;
    }
  }

  private boolean exists(Bson filter) {
    return collection.find(filter).projection(new Document("_id", 1)).first() != null;
  }

  /**
   * Plain equality would follow the collection's collation, and would match an array's element. The
   * byte operators do neither. Asking for another collation would lose the index of string ids.
   */
  private Bson having(String id, String hash) {
    String field = "$" + path;
    Document sameBytes =
        call(
            "$and",
            call("$eq", call("$strLenBytes", field), hash.getBytes(UTF_8).length),
            call("$eq", call("$indexOfBytes", field, new Document("$literal", hash)), 0));
    return Filters.and(
        new BsonDocument("_id", new BsonDocument("$eq", Ids.parse(id))),
        Filters.expr(call("$cond", call("$eq", call("$type", field), "string"), sameBytes, false)));
  }

  private static Document call(String operator, Object... arguments) {
    return new Document(operator, List.of(arguments));
  }
}
