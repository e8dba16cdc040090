package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * What Saltmill stores or returns gives the same verdicts, with no options, as its input with them.
 */
@Tag("faults")
class SameVerdictsIT {
  private static final String FIRST_KEY = "k1-abcde";
  private static final String SECOND_KEY = "k2-fghij";

  /** The options that a table of self-describing strings has for each row, with their defaults. */
  private static final Map<String, String> PHP_OPTIONS =
      Map.of("normalization", "none", "login_form", "false");

  @TempDir static Path folder;
  @AutoClose static Server server;
  private static Jar jar;
  private static Api api;
  private static List<Import> inputs;

  /** Many ways give the same string, which is asked only once. */
  private static final Map<List<String>, Boolean> ANSWERS = new HashMap<>();

  @BeforeAll
  static void start() throws GeneralSecurityException, IOException {
    // Most Argon2id hashes of the corpus meet this profile, and so come back unchanged.
    jar =
        Keys.active(Keys.in(Jar.in(folder), keystore()), "none")
            .with("SALTMILL_PROFILES_DEFAULT", "argon2id:m=64,t=1,p=1");
    server = Server.start(jar);
    api = server.api();
    inputs = Import.sample(api, new Random(14));
  }

  @Test
  void theSampleHasEveryFormatAndOptionsThatMatter() {
    assertThat(inputs.stream().map(Import::format).distinct()).hasSize(51);
    assertThat(inputs.get(0).verdicts())
        .containsEntry("it's mine", true)
        .containsEntry("it\\'s mine", false);
    assertThat(inputs)
        .filteredOn(input -> input.options().containsKey("normalization"))
        .anyMatch(input -> input.rightPasswords().size() > 1);
  }

  @Test
  void upgradesAndBatchesKeepThem() {
    for (int from = 0; from < inputs.size(); from += 20) {
      List<Import> batch = inputs.subList(from, Math.min(inputs.size(), from + 20));
      JsonNode items =
          api.post(
                  "/v1/upgrade/batch",
                  "items",
                  batch.stream().map(in -> Api.fields(in.request())).toList())
              .ok()
              .get("items");
      assertSame(batch, items.values().stream().map(item -> item.get("hash").asString()).toList());
    }
    assertSame(
        inputs, inputs.stream().map(in -> api.post("/v1/upgrade", in.request()).hash()).toList());
  }

  @Test
  void aRehashKeepsThePasswordAndLetsNoOtherIn() {
    for (Import input : inputs) {
      for (String typed : input.rightPasswords()) {
        JsonNode reply = api.post("/v1/verify", input.request("password", typed)).ok();
        if (reply.has("upgradedHash")) {
          String hash = reply.get("upgradedHash").asString();
          input
              .verdicts()
              .forEach(
                  (guess, valid) -> {
                    // A fresh hash drops the near misses that the old scheme let in.
                    if (!valid
                        || guess.equals(typed)
                        || guess.equals(input.rightPasswords().get(0))) {
                      assertThat(accepts(hash, guess)).as("%s", input).isEqualTo(valid);
                    }
                  });
        }
      }
    }
  }

  @Test
  void bothImportsKeepThem() throws IOException {
    for (int id = 0; id < inputs.size(); id++) {
      Reply reply =
          api.call("PUT", "/v1/credentials/" + id, Api.fields(inputs.get(id).request())).join();
      assertThat(reply.status()).as(reply.body()).isEqualTo(204);
    }
    List<Import> rows = selfDescribing();
    writeCsv("import.csv", rows);
    run(
        jar,
        "credentials import --csv import.csv --id-column id --column hash --tenant csv"
            + flags("phpass", PHP_OPTIONS));
    run(jar, "credentials export --out all.csv");

    List<CSVRecord> stored = new ArrayList<>(readCsv("all.csv"));
    stored.sort(Comparator.comparing(row -> Integer.valueOf(row.get("subject"))));
    Map<String, List<String>> byTenant =
        stored.stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.get("tenant"),
                    Collectors.mapping(row -> row.get("hash"), Collectors.toList())));
    assertSame(inputs, byTenant.get("default"));
    assertSame(rows, byTenant.get("csv"));
    assertThat(api.signIn("0", "it\\'s mine").valid()).isFalse();
    assertThat(api.signIn("0", "it's mine").valid()).isTrue();
  }

  @Test
  void aCsvUpgradeWithAPrefixKeepsThem() throws IOException {
    List<Import> rows = selfDescribing();
    writeCsv("users.csv", rows);

    upgrade(
        jar,
        rows,
        "--csv users.csv --out new.csv --prefix saltmill" + flags("phpass", PHP_OPTIONS));

    assertSame(rows, readCsv("new.csv").stream().map(row -> row.get("hash")).toList());
  }

  @Test
  void aTableUpgradeKeepsThem() {
    List<Import> rows = inputs.stream().filter(in -> in.format().equals("salted-digest")).toList();
    var defaults = new HashMap<>(rows.get(0).options());
    defaults.put("normalization", "none");
    var sql = new Sql("jdbc:sqlite:" + folder.resolve("salted.db"));
    insert(sql, rows, defaults);

    upgrade(jar, rows, table(sql) + flags("salted-digest", defaults));

    assertSame(rows, hashesIn(sql));
  }

  @Test
  void aPepperThatGoesOnRotatesAndComesOffKeepsThem() {
    List<Import> rows = selfDescribing();
    var sql = new Sql("jdbc:sqlite:" + folder.resolve("pepper.db"));
    insert(sql, rows, PHP_OPTIONS);
    String withOptions = table(sql) + flags("phpass", PHP_OPTIONS);

    upgrade(Keys.active(jar, FIRST_KEY), rows, "--pepper-only " + withOptions);
    assertThat(hashesIn(sql)).allMatch(hash -> hash.contains(FIRST_KEY));
    assertSame(rows, hashesIn(sql));

    upgrade(Keys.active(jar, SECOND_KEY), rows, "--pepper-only " + table(sql));
    assertThat(hashesIn(sql)).allMatch(hash -> hash.contains(SECOND_KEY));
    assertSame(rows, hashesIn(sql));

    // The test account has never had a pepper, and its options must be recorded all the same.
    sql.execute("UPDATE users SET hash = '%s' WHERE id = 0".formatted(rows.get(0).hash()));
    upgrade(jar, rows, "--remove-pepper " + withOptions);
    assertThat(hashesIn(sql)).noneMatch(hash -> hash.contains("$pepper,"));
    assertSame(rows, hashesIn(sql));
  }

  private static void assertSame(List<Import> before, List<String> after) {
    assertThat(after).hasSameSizeAs(before);
    for (int i = 0; i < before.size(); i++) {
      Import input = before.get(i);
      String hash = after.get(i);
      input
          .verdicts()
          .forEach(
              (guess, valid) ->
                  assertThat(accepts(hash, guess)).as("%s as %s", input, hash).isEqualTo(valid));
    }
  }

  private static boolean accepts(String hash, String password) {
    return ANSWERS.computeIfAbsent(
        List.of(hash, password),
        key ->
            api.post("/v1/verify", "password", password, "hash", hash, "upgrade", false).valid());
  }

  /** One run reads all of these, whichever format it names. */
  private static List<Import> selfDescribing() {
    return inputs.stream()
        .filter(input -> !input.format().matches("(hex|salted|aspnet|keycloak|firebase)-.*|recipe"))
        .toList();
  }

  private static String flags(String format, Map<String, String> options) {
    return options.keySet().stream()
        .map(name -> " --format-option-column " + name + "=o_" + name)
        .collect(Collectors.joining("", " --format " + format, ""));
  }

  private static String table(Sql sql) {
    return "--jdbc " + sql.url() + " --table users --apply";
  }

  private static void upgrade(Jar with, List<Import> rows, String flags) {
    String command = "upgrade --id-column id --column hash --check-id 0 " + flags;
    Jar.Result result =
        with.pipe(rows.get(0).rightPasswords().get(0) + "\n", command.split(" ", 0));
    assertThat(result.status()).as(result.err()).isZero();
  }

  private static void run(Jar with, String command) {
    Jar.Result result = with.run(command.split(" ", 0));
    assertThat(result.status()).as(result.err()).isZero();
  }

  /** A header, then each row's id, hash and options. */
  private static List<List<String>> cells(List<Import> rows, Map<String, String> defaults) {
    var cells = new ArrayList<List<String>>();
    cells.add(
        Stream.concat(Stream.of("id", "hash"), defaults.keySet().stream().map(name -> "o_" + name))
            .toList());
    for (Import row : rows) {
      var values = new ArrayList<>(List.of(String.valueOf(cells.size() - 1), row.hash()));
      defaults.forEach(
          (name, otherwise) -> values.add(row.options().getOrDefault(name, otherwise)));
      cells.add(values);
    }
    return cells;
  }

  private static void insert(Sql sql, List<Import> rows, Map<String, String> defaults) {
    List<List<String>> cells = cells(rows, defaults);
    sql.execute(
        "CREATE TABLE users (id INTEGER PRIMARY KEY, %s TEXT)"
            .formatted(cells.get(0).stream().skip(1).collect(Collectors.joining(" TEXT, "))),
        cells.stream()
            .skip(1)
            .map(
                row ->
                    row.stream()
                        .map(cell -> cell.replace("'", "''"))
                        .collect(Collectors.joining("', '", "('", "')")))
            .collect(Collectors.joining(", ", "INSERT INTO users VALUES ", "")));
  }

  private static List<String> hashesIn(Sql sql) {
    return sql.query("SELECT hash FROM users ORDER BY id").stream().map(row -> row.get(0)).toList();
  }

  private static void writeCsv(String name, List<Import> rows) throws IOException {
    try (var out =
        new CSVPrinter(Files.newBufferedWriter(folder.resolve(name)), CSVFormat.DEFAULT)) {
      out.printRecords(cells(rows, PHP_OPTIONS));
    }
  }

  private static List<CSVRecord> readCsv(String name) throws IOException {
    try (CSVParser in =
        CSVParser.parse(
            Jar.read(folder.resolve(name)), CSVFormat.DEFAULT.builder().setHeader().get())) {
      return in.getRecords();
    }
  }

  /** Made here, which saves two runs of {@code keys add}. */
  private static Path keystore() throws GeneralSecurityException, IOException {
    var keys = new HashMap<String, SecretKey>();
    for (String id : List.of(FIRST_KEY, SECOND_KEY)) {
      keys.put(id, new SecretKeySpec(id.repeat(4).getBytes(US_ASCII), "AES"));
    }
    return Keys.write(folder.resolve("pepper.p12"), keys);
  }
}
