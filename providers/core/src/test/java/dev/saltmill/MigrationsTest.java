package dev.saltmill;

import static dev.saltmill.CorpusTest.optionsOf;
import static dev.saltmill.Peppers.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** The hashes that people bring keep their verdicts in every form that Saltmill gives them. */
class MigrationsTest {
  private static final Saltmill PLAIN = Peppers.active(null);
  private static final Saltmill PEPPERED = Peppers.active(ONE);

  static List<JsonNode> lines() {
    return Stream.of("corpus/migrations", "corpus/families")
        .flatMap(name -> TestData.lines(name).stream())
        .toList();
  }

  static JsonNode line(String id) {
    return lines().stream()
        .filter(line -> line.get("id").asString().equals(id))
        .findFirst()
        .orElseThrow();
  }

  static StoredHash read(JsonNode line) {
    return read(line, line.get("hash").asString());
  }

  static StoredHash read(JsonNode line, String hash) {
    return PLAIN.read(hash, line.path("format").asString(null), optionsOf(line));
  }

  @TestFactory
  Stream<DynamicTest> everyLineKeepsItsVerdictsAsStoredWrappedPepperedAndImported() {
    return lines().stream()
        .map(line -> DynamicTest.dynamicTest(line.get("id").asString(), () -> check(line)));
  }

  private static void check(JsonNode line) {
    StoredHash stored = read(line);
    assertThat(stored.format()).isEqualTo(line.path("read_as").asString(stored.format()));
    checkVerdicts(line, stored);

    Map<String, String> secret = optionsOf(line);
    secret.keySet().retainAll(List.of("secret"));
    String wrapped = run(PLAIN.withTarget("pbkdf2-sha512:i=2").planUpgrade(stored));
    String peppered = run(PEPPERED.planUpgrade(stored));
    assertThat(PLAIN.read(peppered).pepperKey()).contains(ONE);
    var results =
        Stream.concat(
            Stream.of(wrapped, peppered, PLAIN.planImport(stored).run()),
            PLAIN.verify(line.get("password").asString(), stored).upgradedHash().stream());
    results
        .distinct()
        .forEach(
            hash -> {
              secret.values().forEach(value -> assertThat(hash).doesNotContain(value));
              checkVerdicts(line, PLAIN.read(hash, null, secret));
            });
  }

  private static void checkVerdicts(JsonNode line, StoredHash stored) {
    assertThat(accepts(line.get("password").asString(), stored)).as(stored.text()).isTrue();
    assertThat(accepts(line.get("wrong_password").asString(), stored)).as(stored.text()).isFalse();
  }

  static boolean accepts(String password, StoredHash stored) {
    try (Password secret = Password.of(password)) {
      return PLAIN.planVerify(secret, stored).run().valid();
    }
  }

  private static String run(UpgradePlan plan) {
    return plan.job().run().hash();
  }

  /** Each is a base with no wrap, which another implementation computed from the manual. */
  @Test
  void theVectorsOfTheManualVerify() throws IOException {
    String manual = Files.readString(Path.of("../../docs/formats.md"));
    List<String> vectors = manual.lines().filter(line -> line.startsWith("$saltmill$")).toList();

    assertThat(vectors)
        .hasSize(9)
        .allMatch(hash -> accepts("tundra", PLAIN.read(hash)))
        .noneMatch(hash -> accepts("Xundra", PLAIN.read(hash)));
  }

  @Test
  void theCorpusHasAllItsKinds() {
    assertThat(
            TestData.lines("corpus/migrations").stream()
                .map(line -> line.get("id").asString().replaceFirst("-[0-9]+$", ""))
                .distinct())
        .hasSize(52);
  }
}
