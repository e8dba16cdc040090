package dev.saltmill.service.bulk.mongo;

import static dev.saltmill.service.bulk.Users.hashesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Swap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("faults")
class MongoTableTest {
  private static final Columns HASH = new Columns("a.hash", null, null, Map.of());
  private static final String IGNORING_CASE = ", collation: {locale: 'en', strength: 1}";

  @AutoClose private ReplicaSet mongo;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    mongo = ReplicaSet.start(folder);
  }

  private MongoCollection<BsonDocument> create(String options, String... documents) {
    MongoDatabase app = mongo.client().getDatabase("app");
    MongoCollection<BsonDocument> users = app.getCollection("users", BsonDocument.class);
    users.drop();
    app.runCommand(BsonDocument.parse("{create: 'users'" + options + "}"));
    users.insertMany(Stream.of(documents).map(BsonDocument::parse).toList());
    return users;
  }

  private MongoTable open(String query, Columns columns, @Nullable String where) {
    return new MongoTable(new MongoUrl(mongo.url() + query, null, null), "users", columns, where);
  }

  private static String user(Object id) {
    return "{_id: " + id + ", kind: 'local', a: {hash: 'old'}}";
  }

  private static List<Swap> renew(String... ids) {
    return Stream.of(ids).map(id -> new Swap(id, "old", "new")).toList();
  }

  /** One page ends among the strings, and one among the ObjectIds. */
  @ParameterizedTest
  @ValueSource(strings = {"", IGNORING_CASE})
  void idsOfEveryTypeAreReadOnceAndWritten(String options) {
    List<String> ids =
        new ArrayList<>(
            List.of(
                "null",
                "1.5",
                "-7.0",
                "''",
                "'1'",
                "'$a'",
                "'{\"_id\": 1}'",
                "{a: 1, b: 'x'}",
                "true",
                "'%024x'".formatted(1),
                "{$date: 5}",
                "{$numberDecimal: '2.50'}",
                "{$numberLong: '9007199254740993'}",
                "{$numberLong: '9223372036854775807'}",
                "BinData(3, 'AAAAAAAAAAAAAAAAAAAAAA==')",
                "BinData(4, 'AAAAAAAAAAAAAAAAAAAAAA==')",
                "'00000000-0000-0000-0000-000000000000'"));
    int odd = ids.size();
    for (int n = 0; n < 700; n++) {
      ids.addAll(
          List.of(
              "" + n, "'$%s%s'".formatted("aB".charAt(n % 2), n), "{$oid: '%024x'}".formatted(n)));
    }
    MongoCollection<BsonDocument> users =
        create(options, ids.stream().map(MongoTableTest::user).toArray(String[]::new));

    try (MongoTable table = open("", HASH, null)) {
      MongoDatabase app = mongo.client().getDatabase("app");
      app.runCommand(
          BsonDocument.parse(
              "{profile: 1, filter: {$or: [{keysExamined: {$gt: 1005}}, {docsExamined: {$gt:"
                  + " 1005}}]}}"));
      List<String> read = table.rows().map(Row::id).toList();

      assertThat(read).hasSize(odd + 2100).doesNotHaveDuplicates();
      assertThat(read)
          .contains(
              "1",
              "$B1",
              "{\"_id\": \"1\"}",
              "%024x".formatted(2),
              "00000000-0000-0000-0000-000000000000");
      assertThat(IntStream.range(0, read.size()).filter(i -> i % 300 == 0))
          .allMatch(i -> table.find(read.get(i)).orElseThrow().id().equals(read.get(i)));
      int written = 0;
      for (int i = 0; i < read.size(); i += 200) {
        written +=
            table.swap(
                renew(read.subList(i, Math.min(i + 200, read.size())).toArray(String[]::new)));
      }
      app.runCommand(BsonDocument.parse("{profile: 0}"));
      assertThat(app.getCollection("system.profile").find()).as("scans past a page").isEmpty();
      assertThat(written).isEqualTo(ids.size());
      assertThat(users.countDocuments(Filters.eq("a.hash", "new"))).isEqualTo(ids.size());
    }
  }

  @Test
  void onlyAStringOfTheSameBytesIsReplaced() {
    MongoCollection<BsonDocument> users =
        create(
            IGNORING_CASE,
            "{_id: 1, a: {hash: 'OLD'}}",
            "{_id: 2, a: {hash: 'older'}}",
            "{_id: 3}",
            "{_id: 4, a: {hash: null}}",
            "{_id: 5, a: {hash: ['old']}}",
            "{_id: 6, a: [{hash: 'old'}]}",
            "{_id: 7, a: {hash: BinData(0, 'b2xk')}}",
            "{_id: 8, a: {hash: 12}}");
    List<BsonDocument> before = users.find().into(new ArrayList<>());

    try (MongoTable table = open("", HASH, null)) {
      List<Row> rows = table.rows().toList();

      assertThat(rows.subList(2, 4)).allMatch(row -> row.hash().isEmpty() && row.fault() == null);
      assertThat(rows.subList(4, 8))
          .extracting(row -> row.fault().replaceAll(".*type |;.*", ""))
          .containsExactly("array", "array", "binary", "int32");
      assertThat(table.swap(renew("1", "2", "3", "4", "5", "6", "7", "8", "9"))).isZero();
      assertThat(table.holds("1", "old")).isFalse();
      assertThat(table.holds("1", "OLD")).isTrue();
    }
    assertThat(users.find().into(new ArrayList<>())).isEqualTo(before);
  }

  @Test
  void saltsAndContextsComeFromFields() {
    String hex = "507f1f77bcf86cd799439011";
    create("", "{_id: '" + hex + "', a: {hash: 'old', salt: 's', rounds: 1000.0}}");
    var columns =
        new Columns("a.hash", "_id", "_id", Map.of("salt", "a.salt", "iterations", "a.rounds"));

    try (MongoTable table = open("", columns, null)) {
      Row row = table.find(hex).orElseThrow();

      assertThat(row.context()).isEqualTo(hex);
      assertThat(row.options()).isEqualTo(Map.of("salt", "s", "iterations", "1000"));
    }
    assertThatThrownBy(() -> open("", new Columns("a.Hash", null, null, Map.of()), null))
        .hasMessageContaining("no document in users has the field a.Hash");
  }

  @Test
  void aDocumentThatLeavesTheFilterIsNotWritten() {
    MongoCollection<BsonDocument> users =
        create("", user(1), user(2), "{_id: 3, a: {hash: 'old'}}");

    try (MongoTable table = open("", HASH, "{\"kind\": \"local\"}")) {
      assertThat(table.rows().map(Row::id)).containsExactly("1", "2");
      users.updateOne(Filters.eq(2), Updates.set("kind", "ldap"));

      assertThat(table.swap(renew("1", "2", "3"))).isOne();
      assertThat(table.holds("2", "old")).isFalse();
      assertThat(table.find("3")).isEmpty();
      assertThat(table.isPartial()).isTrue();
    }
    for (String filter :
        List.of("", "kind = 1", "[]", "{a: 1} {b: 2}", "{a: 1", "{a: {$oid: 'x'}}")) {
      assertThatThrownBy(() -> open("", HASH, filter))
          .as(filter)
          .hasMessageContaining("one JSON document");
    }
  }

  @Test
  void aDocumentInAnOpenTransactionDoesNotStopTheOthers() {
    MongoCollection<BsonDocument> users = create("", user(1), user(2), user(3));

    try (MongoTable table = open("", HASH, null);
        ClientSession application = mongo.client().startSession()) {
      application.startTransaction();
      users.updateOne(application, Filters.eq(2), Updates.set("a.hash", "changed"));

      assertThat(table.swap(renew("1", "2", "3"))).isEqualTo(2);
      assertThat(table.rowsInUse()).isOne();
      application.commitTransaction();
      assertThat(hashesOf(table)).containsExactly("new", "changed", "new");
    }
  }

  @Test
  void aValidatorsRefusalShowsNoHash() {
    create(", validator: {'a.hash': 'old'}", user(1));

    try (MongoTable table = open("", HASH, null)) {
      assertThatThrownBy(() -> table.swap(List.of(new Swap("1", "old", "5f4dcc3b"))))
          .hasMessageContaining("validator")
          .hasMessageNotContaining("5f4dcc3b");
    }
  }

  @Test
  void aServerThatFallsSilentStopsTheRun() throws IOException {
    create("", user(1));
    String impatient = "?socketTimeoutMS=1000&serverSelectionTimeoutMS=1000&compressors=snappy";

    try (MongoTable table = open(impatient, HASH, null)) {
      mongo.signal("STOP");
      try {
        assertThatThrownBy(() -> table.swap(renew("1"))).hasMessageContaining("answered in time");
      } finally {
        mongo.signal("CONT");
      }
    }
  }

  @Test
  void tlsFollowsTheUrl() {
    create("", user(1));
    String client = "?tlsCertificateKeyFile=" + mongo.pem();

    try (MongoTable table = open(client + "&tlsCAFile=" + mongo.pem(), HASH, null)) {
      assertThat(hashesOf(table)).containsExactly("old");
    }
    assertThatThrownBy(() -> open(client + "&serverSelectionTimeoutMS=1500", HASH, null))
        .hasMessageContainingAll("TLS failed", "PKIX");
  }
}
