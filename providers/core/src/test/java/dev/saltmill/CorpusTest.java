package dev.saltmill;

import static dev.saltmill.Mills.CHEAP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the black-box run of the corpus cannot see from outside. */
class CorpusTest {
  static Map<String, String> optionsOf(JsonNode line) {
    var options = new HashMap<String, String>();
    line.path(line.has("extra") ? "extra" : "formatOptions")
        .properties()
        .forEach(option -> options.put(option.getKey(), option.getValue().asString()));
    return options;
  }

  static Stream<JsonNode> lines() {
    return Stream.of("corpus/hashes", "corpus/keycloak-sha1")
        .flatMap(name -> TestData.lines(name).stream())
        .filter(line -> !line.has("disputed"));
  }

  static StoredHash read(JsonNode line, String hash) {
    return CHEAP.read(
        hash, line.has("self_describing") ? line.get("format").asString() : null, optionsOf(line));
  }

  private static JsonNode first(String format) {
    return lines()
        .filter(line -> line.get("format").asString().equals(format))
        .findFirst()
        .orElseThrow();
  }

  private static String wrapped(JsonNode line) {
    return CHEAP.planUpgrade(read(line, line.get("hash").asString())).job().run().hash();
  }

  @Test
  void everyLineIsReadAsItsOwnFormat() {
    lines()
        .forEach(
            line ->
                assertThat(read(line, line.get("hash").asString()).format())
                    .isEqualTo(line.get("format").asString()));
    assertThat(lines().map(line -> line.get("format").asString()).distinct()).hasSize(50);
  }

  @Test
  void keycloaksSha1GetsItsVerdictBeforeAndAfterAWrap() {
    assertThat(TestData.lines("corpus/keycloak-sha1"))
        .isNotEmpty()
        .allSatisfy(
            line -> {
              String password = line.get("password").asString();
              boolean valid = line.get("valid").booleanValue();
              assertThat(CHEAP.verify(password, read(line, line.get("hash").asString())).valid())
                  .isEqualTo(valid);
              assertThat(CHEAP.verify(password, wrapped(line)).valid()).isEqualTo(valid);
            });
  }

  @Test
  void nothingThatDoesNotDescribeItselfIsGuessed() {
    lines()
        .filter(line -> line.has("self_describing"))
        .forEach(
            line ->
                TestData.assertRefused(
                    Reason.UNRECOGNIZED_HASH, () -> CHEAP.read(line.get("hash").asString())));
  }

  @Test
  void aCommonHashWrappedOnceLeavesRoomForAPepperIn255Characters() {
    Saltmill saltmill = Saltmill.create();
    // The layer with a context, a token's 16-byte nonce, and the tag.
    int pepperLayerWithNonceAndTag = "$pepper,a=gcm,k=k1-abcde,c=1".length() + 43;
    for (String format :
        List.of(
            "bcrypt",
            "yescrypt",
            "sha512-crypt",
            "django-pbkdf2",
            "django-argon2",
            "werkzeug-scrypt",
            "wordpress-bcrypt",
            "phpass",
            "aspnet-identity-v3",
            "firebase-scrypt",
            "postgres-scram-sha256")) {
      JsonNode line = first(format);
      assertThat(saltmill.planUpgrade(read(line, line.get("hash").asString())).length())
          .as(format)
          .isLessThanOrEqualTo(255 - pepperLayerWithNonceAndTag);
    }
  }

  @Test
  void noSecretAndNothingThatChecksAPasswordSurvivesAWrap() {
    JsonNode scram = first("postgres-scram-sha256");
    String keys = scram.get("hash").asString().replaceFirst(".*\\$", "");
    JsonNode firebase = first("firebase-scrypt");

    assertThat(wrapped(scram)).doesNotContain(keys.substring(0, 12), keys.substring(45, 57));
    assertThat(wrapped(firebase))
        .doesNotContain(
            optionsOf(firebase).get("signer_key").substring(0, 12),
            firebase.get("hash").asString().substring(0, 12));
  }

  /**
   * Where the string states no length, a cut cannot always be told from a shorter digest or salt.
   */
  @Test
  void aHashCutByItsColumnIsRefusedWhereItsFormatFixesTheLength() {
    var unstated = Pattern.compile(".*argon2.*|ldap-ssha.*|passlib-scrypt|spring-scrypt");
    lines()
        .filter(
            line ->
                line.get("id").asString().endsWith("-01")
                    && !unstated.matcher(line.get("id").asString()).lookingAt())
        .forEach(
            line -> {
              String hash = line.get("hash").asString().replaceAll("[=}]+$", "");
              for (int length = 3; length < hash.length(); length++) {
                String cut = hash.substring(0, length);
                assertThatThrownBy(() -> read(line, cut), cut)
                    .isInstanceOf(SaltmillException.class);
              }
            });
  }

  @Test
  void aMatchThatTheOldSystemBlurredIsWrappedAndNotRehashed() {
    Predicate<JsonNode> blurred =
        line ->
            switch (line.get("format").asString()) {
              case "wordpress-bcrypt" -> line.get("password").asString().startsWith(" ");
              case "postgres-scram-sha256" -> line.get("password").asString().contains("\u00ad");
              case "bcrypt-2x" -> line.get("note").asString().startsWith("accents");
              default -> false;
            };
    List<JsonNode> cases =
        lines().filter(line -> line.get("valid").asBoolean()).filter(blurred).toList();

    assertThat(cases.stream().map(line -> line.get("format")).distinct()).hasSize(3);
    for (JsonNode line : cases) {
      String replacement =
          CHEAP
              .verify(line.get("password").asString(), line.get("hash").asString())
              .upgradedHash()
              .orElseThrow();
      assertThat(Mills.schemesOf(replacement)).hasSize(2);
    }
  }

  @Test
  void aForeignHashAboveTheProfileKeepsItsStrength() {
    JsonNode keycloak = first("keycloak-argon2");
    JsonNode django = first("django-argon2");
    String hash = django.get("hash").asString();

    assertThat(wrapped(keycloak)).startsWith("$argon2id$v=19$m=7168,t=5,p=1$");
    assertThat(wrapped(django)).isEqualTo(hash);
    assertThat(CHEAP.verify(django.get("password").asString(), hash).upgradedHash())
        .contains(hash.substring("argon2".length()));
  }
}
