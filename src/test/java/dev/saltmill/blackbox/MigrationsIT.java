package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.pepper.RecipeSecrets;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The hashes that people bring, over HTTP: as they are, wrapped, peppered and imported. */
class MigrationsIT {
  private static final String PEPPER = "k1-abcde";

  @TempDir static Path folder;
  @AutoClose static Server server;
  private static Api api;

  @BeforeAll
  static void start() throws GeneralSecurityException, IOException {
    server = Server.start(Keys.active(Keys.in(Jar.in(folder).cheap(), keystore()), PEPPER));
    api = server.api();
  }

  /** A pepper key, and each line's secret under the line's id. */
  private static Path keystore() throws GeneralSecurityException, IOException {
    var keys = new HashMap<String, SecretKey>();
    keys.put(PEPPER, new SecretKeySpec(new byte[32], "AES"));
    for (JsonNode line : Corpus.lines("migrations").toList()) {
      JsonNode secret = line.at("/formatOptions/secret");
      if (secret.isString()) {
        keys.put(
            RecipeSecrets.ALIAS_PREFIX + line.get("id").asString(),
            RecipeSecrets.keyOf(secret.asString().getBytes(UTF_8)));
      }
    }
    return Keys.write(folder.resolve("pepper.p12"), keys);
  }

  @TestFactory
  Stream<DynamicTest> everyLineKeepsItsVerdicts() {
    return Corpus.lines("migrations")
        .map(line -> DynamicTest.dynamicTest(line.get("id").asString(), () -> check(line)));
  }

  private static void check(JsonNode line) {
    Map<String, Object> stored = new HashMap<>(Map.of("hash", line.get("hash")));
    if (line.has("format")) {
      stored.putAll(
          Map.of("format", line.get("format"), "formatOptions", line.get("formatOptions")));
    }
    JsonNode secret = line.at("/formatOptions/secret");
    Map<String, Object> afterwards =
        secret.isMissingNode() ? Map.of() : Map.of("formatOptions", Map.of("secret", secret));

    checkVerdicts(line, "/v1/verify", with(stored, "upgrade", false));

    String upgraded = api.call("POST", "/v1/upgrade", stored).join().hash();
    assertThat(upgraded).contains("$argon2id,", "$pepper,");
    checkVerdicts(line, "/v1/verify", with(afterwards, "hash", upgraded));

    String path = "/v1/credentials/" + line.get("id").asString();
    if (secret.isString()) {
      // A stored credential is verified with no options, so its secret comes from the keystore.
      ObjectNode options = (ObjectNode) line.get("formatOptions").deepCopy();
      stored.put("formatOptions", options.set("secret_name", line.get("id")));
    }
    Reply put = api.call("PUT", path, stored).join();
    assertThat(put.status()).as(put.body()).isEqualTo(204);
    // The first sign-in replaces the imported hash, and the second reads its replacement.
    checkVerdicts(line, path + "/verify", Map.of());
    checkVerdicts(line, path + "/verify", Map.of());
  }

  private static void checkVerdicts(JsonNode line, String path, Map<String, Object> fields) {
    for (String which : List.of("wrong_password", "password")) {
      Reply reply = api.call("POST", path, with(fields, "password", line.get(which))).join();
      assertThat(reply.valid()).as("%s at %s", which, path).isEqualTo(which.equals("password"));
    }
  }

  private static Map<String, Object> with(Map<String, Object> fields, String name, Object value) {
    var more = new HashMap<>(fields);
    more.put(name, value);
    return more;
  }

  @Test
  void anEmptyHashIsAnAccountWithNoPassword() {
    assertThat(api.verify("", "").valid()).isFalse();
    assertThat(api.post("/v1/upgrade", "hash", "").hash()).isEmpty();

    api.importHash("nobody", "");
    assertThat(api.signIn("nobody", "").valid()).isFalse();
  }
}
