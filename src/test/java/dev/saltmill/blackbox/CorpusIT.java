package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.goterl.lazysodium.LazySodiumJava;
import com.goterl.lazysodium.SodiumJava;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CorpusIT {
  @TempDir static Path folder;
  @AutoClose static Server server;
  private static Api api;

  @BeforeAll
  static void start() {
    server =
        Server.start(
            Jar.in(folder).cheap().with("SALTMILL_PROFILES_FULL", "argon2id:m=65536,t=3,p=1"));
    api = server.api();
  }

  @TestFactory
  Stream<DynamicTest> everyLineGetsItsVerdictBeforeAndAfterAnUpgrade() {
    return Corpus.undisputed()
        .map(line -> DynamicTest.dynamicTest(line.get("id").asString(), () -> check(line)));
  }

  private static void check(JsonNode line) {
    String password = line.get("password").asString();
    String hash = line.get("hash").asString();
    boolean valid = line.get("valid").booleanValue();

    JsonNode before = api.post("/v1/verify", Corpus.request(line, hash, "password", password)).ok();
    assertThat(before.get("valid").booleanValue()).isEqualTo(valid);
    if (before.has("upgradedHash")) {
      assertThat(valid).isTrue();
      assertThat(api.verify(password, before.get("upgradedHash").asString()).valid()).isTrue();
    }

    JsonNode upgrade = api.post("/v1/upgrade", Corpus.request(line, hash)).ok();
    String upgraded = upgrade.get("hash").asString();
    assertThat(upgrade.get("changed").booleanValue()).isEqualTo(!upgraded.equals(hash));
    assertThat(api.verify(password, upgraded).valid()).isEqualTo(valid);
    assertThat(api.post("/v1/inspect", "hash", upgraded).ok().get("meetsProfile").booleanValue())
        .isTrue();

    JsonNode again = api.post("/v1/upgrade", Corpus.request(line, upgraded)).ok();
    assertThat(again.get("changed").booleanValue()).isFalse();
    assertThat(again.get("hash").asString()).isEqualTo(upgraded);
  }

  @TestFactory
  Stream<DynamicTest> everyMalformedLineIsRefusedOrLocked() {
    return Corpus.lines("malformed")
        .map(
            line -> DynamicTest.dynamicTest(line.get("id").asString(), () -> checkMalformed(line)));
  }

  private static void checkMalformed(JsonNode line) {
    String hash = line.get("hash").asString();
    String kind = line.get("id").asString().replaceFirst("-.*", "");
    if (kind.equals("locked")) {
      assertThat(api.verify("", hash).valid()).isFalse();
      assertThat(api.post("/v1/upgrade", "hash", hash).hash()).isEqualTo(hash);
      return;
    }
    // Inspecting never hashes, so the same refusal from it shows that none was needed.
    for (Reply reply :
        List.of(
            api.verify("", hash),
            api.post("/v1/upgrade", "hash", hash),
            api.post("/v1/inspect", "hash", hash))) {
      assertThat(reply.status()).as(reply.body()).isEqualTo(hash.length() > 1024 ? 413 : 422);
      assertThat(reply.body())
          .containsPattern(
              kind.equals("cost")
                  ? "cost_over_limit|outside .* range"
                  : "malformed_hash|unrecognized_hash|hash_too_long");
      Pattern.compile("[A-Za-z0-9+/.-]{16,}")
          .matcher(hash)
          .results()
          .forEach(part -> assertThat(reply.body()).doesNotContain(part.group()));
    }
  }

  @Test
  void aBatchAnswersEachItemInOrder() {
    List<JsonNode> lines =
        Corpus.undisputed()
            .filter(line -> line.get("format").asString().startsWith("hex-"))
            .toList();
    var items = new ArrayList<Map<String, Object>>();
    lines.forEach(line -> items.add(Api.fields(Corpus.request(line, line.get("hash").asString()))));
    items.add(Api.fields("hash", "not a hash"));

    JsonNode results = api.post("/v1/upgrade/batch", "items", items).ok().get("items");

    for (int i = 0; i < lines.size(); i++) {
      assertThat(
              api.verify(
                      lines.get(i).get("password").asString(),
                      results.get(i).get("hash").asString())
                  .valid())
          .isEqualTo(lines.get(i).get("valid").booleanValue());
    }
    assertThat(results.get(lines.size()).get("code").asString()).isEqualTo("unrecognized_hash");
    api.post("/v1/upgrade/batch", "items", Collections.nCopies(101, items.get(0)))
        .problem(413, "batch_too_large");
    api.post("/v1/upgrade/batch", "items", Collections.singletonList(null))
        .problem(400, "bad_request");
  }

  @Test
  void noSpellingOfTheOldDigestSignsIn() {
    String argon2 =
        "$argon2id$v=19$m=1024,t=2,p=1$qzIDTxf8a9y1DOIaXDqstg$D/HVLq2paW6SFNtQJgpG0xv8USAn4+2mGddbQVcjjSA";
    String bcrypt = "$2b$04$.OC/.OC/.OC/.OC/.OC/.OTDCgYuQlTXCUtR9CRsLPDlWCfEqSuE.";
    // The bcrypt digest, in the standard alphabet.
    Map<String, String> digests =
        Map.of(
            argon2,
            argon2.substring(argon2.lastIndexOf('$') + 1),
            bcrypt,
            "VFEiawSnVZEWvT/ETuNRFnYEhGsUwGA");

    digests.forEach(
        (old, digest) -> {
          String wrapped = api.post("/v1/upgrade", "hash", old).hash();
          String baseCutOff = wrapped.replaceFirst("(v=1\\$)[^$]+\\$", "$1");
          byte[] bytes = Base64.getDecoder().decode(digest);
          String hex = HexFormat.of().formatHex(bytes);
          String asStored = old.substring(old.length() - digest.length());
          assertThat(wrapped).startsWith("$saltmill$v=1$").doesNotContain(digest, asStored);
          for (String guess :
              List.of(
                  old,
                  asStored,
                  digest,
                  digest + "=",
                  hex,
                  hex.toUpperCase(Locale.ROOT),
                  new String(bytes, ISO_8859_1),
                  new String(bytes, UTF_8))) {
            assertThat(api.verify(guess, wrapped).valid()).isFalse();
            assertThat(api.verify(guess, baseCutOff).valid()).isFalse();
          }
        });
  }

  @Test
  void libsodiumVerifiesAHashThatWeMade() {
    var sodium = new LazySodiumJava(new SodiumJava());
    byte[] password = "za\u017c\u00f3\u0142\u0107 \ud83d\udd11".getBytes(UTF_8);

    String hash =
        api.post("/v1/hash", "password", new String(password, UTF_8), "profile", "full").hash();

    byte[] terminated = Arrays.copyOf(hash.getBytes(US_ASCII), 128);
    assertThat(sodium.cryptoPwHashStrVerify(terminated, password, password.length)).isTrue();
    assertThat(sodium.cryptoPwHashStrVerify(terminated, password, password.length - 1)).isFalse();
  }
}
