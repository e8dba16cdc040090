package dev.saltmill.service.bulk.mongo;

import static dev.saltmill.service.common.CommandException.require;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Swap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** A collection of users, read a page at a time in id order. No cursor outlives its page. */
public final class MongoTable implements LiveTable {
  private static final int PAGE_ROWS = 1000;

  private final String name;
  private final Fields fields;
  private final BsonDocument where;
  private final MongoClient client;
  private final MongoCollection<BsonDocument> collection;
  private final DocumentWriter writer;

  /** Opens a collection, or the part of it that matches a JSON filter. */
  public MongoTable(MongoUrl url, String name, Columns columns, @Nullable String where) {
    require(!name.isEmpty(), "give the collection's name as --table");
    this.name = name;
    this.fields = new Fields(columns);
    this.where = where == null ? new BsonDocument() : JsonDocuments.parse(where, "--where");
    this.client = MongoClients.create(url.settings());
    this.collection = client.getDatabase(url.database()).getCollection(name, BsonDocument.class);
    this.writer = new DocumentWriter(collection, fields.hash(), this.where);
    try {
      fields.paths().forEach(this::requireField);
    } catch (RuntimeException e) {
      client.close();
      throw e;
    }
  }

  @Override
  public Stream<Row> rows() {
    return Stream.iterate(
            select(where, PAGE_ROWS),
            page -> !page.isEmpty(),
            page -> page.size() < PAGE_ROWS ? List.of() : after(page.get(PAGE_ROWS - 1)))
        .flatMap(List::stream)
        .map(fields::rowOf);
  }

  /** A string that looks like another kind of id may be typed plainly too. */
  @Override
  public Optional<Row> find(String id) {
    return withId(Ids.parse(id)).or(() -> withId(new BsonString(id)));
  }

  @Override
  public int swap(List<Swap> swaps) {
    return ask("write to", () -> writer.apply(swaps));
  }

  @Override
  public long rowsInUse() {
    return writer.rowsInUse();
  }

  @Override
  public boolean holds(String id, String hash) {
    return ask("read", () -> writer.holds(id, hash));
  }

  @Override
  public boolean isPartial() {
    return !where.isEmpty();
  }

  @Override
  public HashField hashField() {
    return new HashField(fields.hash(), Integer.MAX_VALUE);
  }

  @Override
  public String signature() {
    return "mongodb:" + name + "(_id," + fields.hash() + ")";
  }

  /** MongoDB finds nothing wrong with a misspelt name, and an audit would then count no keys. */
  private void requireField(String path) {
    require(
        !select(Filters.exists(path), 1).isEmpty(),
        "no document in %s has the field %s; check the URL's database, --table and the path, which are case-sensitive"
            .formatted(name, path));
  }

  /** A query's own $gt would pass over ids of other types. An expression's follows the index. */
  private List<BsonDocument> after(BsonDocument last) {
    var later =
        new Document("$gt", List.of("$_id", new BsonDocument("$literal", Fields.idOf(last))));
    return select(Filters.and(Filters.expr(later), where), PAGE_ROWS);
  }

  private Optional<Row> withId(BsonValue id) {
    return select(Filters.and(new BsonDocument("_id", new BsonDocument("$eq", id)), where), 1)
        .stream()
        .map(fields::rowOf)
        .findFirst();
  }

  private List<BsonDocument> select(Bson filter, int most) {
    return ask(
        "read",
        () ->
            collection
                .find(filter)
                .projection(fields.projection())
                .sort(Sorts.ascending("_id"))
                .limit(most)
                .batchSize(most)
                .into(new ArrayList<>()));
  }

  private <T> T ask(String verb, Supplier<T> work) {
    try {
      return work.get();
    } catch (MongoException e) {
      throw MongoFailures.of(verb + " " + name, e, client.getClusterDescription());
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
