package dev.saltmill;

import static dev.saltmill.MigrationsTest.accepts;
import static dev.saltmill.MigrationsTest.line;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.TestData.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.formats.BuiltInFormats;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.scheme.Parameters;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Strings that resemble a hash, or another system's hash, are told apart or refused. */
class LookAlikesTest {
  private static String hashOf(String id) {
    return line(id).get("hash").asString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "    ", "\r\n", "\0\0"})
  void anEmptyStringIsNoPassword(String hash) {
    for (StoredHash stored : List.of(CHEAP.read(hash), CHEAP.read(hash, "hex-md5", Map.of()))) {
      assertThat(stored.isLocked()).isTrue();
      assertThat(CHEAP.verify("", stored).valid()).isFalse();
      assertThat(CHEAP.planUpgrade(stored).job().run().hash()).isEqualTo(hash);
      assertThat(CHEAP.planImport(stored).run()).isEqualTo("!");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"{CRYPT}", "{saltmill}", "{saltmill}{ARGON2ID}", "{CRYPT.HEX}zz"})
  void aLabelWithNoHashIsNotAnEmptyString(String hash) {
    assertRefused(Reason.UNRECOGNIZED_HASH, () -> CHEAP.read(hash));
  }

  @ParameterizedTest
  @CsvSource({
    "{PLAIN}tundra, plain text",
    "{clear}tundra, plain text",
    "{CLEARTEXT.B64}tundra, plain text",
    "{PLAIN-TRUNC}6-tundra, plain text",
    "{noop}tundra, plain text",
    "{AES}tundra, encrypted",
    "{SASL}tundra@EXAMPLE.ORG, another service",
    "{TOTP256ANDPW}tundra, one-time code"
  })
  void whatIsNotAHashIsRefusedAsThat(String stored, String cause) {
    assertThatThrownBy(() -> CHEAP.read(stored))
        .isInstanceOf(SaltmillException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("tundra");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tundra|0|4ksuflLZR8ADSg+ZMs+V6w==", "dHVuZHJh|2|4ksuflLZR8ADSg+ZMs+V6w=="})
  void soIsAMembershipRowThatIsNotHashed(String stored) {
    assertThatThrownBy(() -> CHEAP.read(stored, "aspnet-membership", Map.of("algorithm", "SHA1")))
        .hasMessageContaining("plain text or encrypted");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "des-crypt-1",
        "joomla-md5-1",
        "magento-sha256-1",
        "better-auth-1",
        "ruby-scrypt-1",
        "aspnet-membership-pipe-1",
        "spring-pbkdf2-bare-1"
      })
  void nothingThatDoesNotDescribeItselfIsGuessed(String id) {
    assertRefused(Reason.UNRECOGNIZED_HASH, () -> CHEAP.read(hashOf(id)));
  }

  @Test
  void whatTheStringCannotShowIsAskedFor() {
    assertThatThrownBy(() -> CHEAP.read(hashOf("dovecot-digest-md5-1")))
        .hasMessageContaining("user is missing");
    assertThatThrownBy(
            () -> CHEAP.read(hashOf("aspnet-membership-pipe-1"), "aspnet-membership", Map.of()))
        .hasMessageContaining("algorithm is missing");
  }

  @ParameterizedTest
  @CsvSource({
    "clerk-pbkdf2-1, django-pbkdf2",
    "symfony-bcrypt-long-1, bcrypt",
    "ory-scrypt-small-n-1, passlib-scrypt"
  })
  void withoutItsNameAStringStaysWhatItsPrefixSays(String id, String format) {
    assertThat(CHEAP.read(hashOf(id)).format()).isEqualTo(format);
  }

  /** This is how a SHA-crypt hash is imported when its salt is not ASCII. From OpenSSL. */
  @Test
  void ourOwnShaCryptStringIsNotTakenForOrys() {
    String imported =
        CHEAP
            .planImport(
                CHEAP.read("$5$rounds=1000$s\u00e4lt$qExEwNc8mg1Q89pNXAxbsE07J/iiZ7pKnmXazT9UJzB"))
            .run();

    assertThat(imported).startsWith("$sha256-crypt$rounds=1000$");
    assertThat(CHEAP.verify("tundra", imported).valid()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"{SMD5}x, acme", "x, magento"})
  void aPlugInKeepsTheStringsAndTheNameThatNoReleasedFormatHad(String text, String name) {
    var formats =
        new Formats(
            new Catalog(List.of(new JavaProvider()), false),
            BuiltInFormats.with(List.of(new PlugIn(name, text))));

    assertThat(formats.read(text, null, FormatOptions.NONE).format()).isEqualTo(name);
  }

  private record PlugIn(String id, String only) implements Format {
    @Override
    public boolean recognizes(String text) {
      return text.equals(only);
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      return Reading.of("md5", Parameters.NONE, new byte[0], new byte[16]);
    }
  }

  /** Where a salt or a list of versions comes last, a cut leaves a string that could be whole. */
  @Test
  void aHashCutByItsColumnIsRefusedWhereItsFormatFixesTheLength() {
    var unstated =
        Pattern.compile(
            "magento|joomla|ruby-scrypt|ory-(scrypt|hmac)|.*(argon2|ssha|slappasswd-crypt|smd5|apr1|bsdmd5|pipe)");
    var padding = Pattern.compile("=+$");
    MigrationsTest.lines().stream()
        .filter(line -> line.get("id").asString().endsWith("-1"))
        .filter(line -> !line.path("format").asString("").equals("recipe"))
        .filter(line -> !unstated.matcher(line.get("id").asString()).lookingAt())
        .forEach(
            line -> {
              String hash = padding.matcher(line.get("hash").asString()).replaceFirst("");
              for (int length = 1; length < hash.length(); length++) {
                String cut = hash.substring(0, length);
                assertThatThrownBy(() -> MigrationsTest.read(line, cut), "%s", cut)
                    .isInstanceOf(SaltmillException.class);
              }
            });
  }

  @ParameterizedTest
  @CsvSource({
    // The id, what is typed for its password, and the layers of the replacement.
    "des-crypt-1, 9TRwKTvs and more, 2",
    "des-crypt-1, 9TRwKTvs, 2",
    "des-crypt-short-1, tundra, 1",
    "dovecot-lanman-2, TUNDRA, 2",
    "symfony-bcrypt-long-1, , 1",
    "magento-chain-1, , 1"
  })
  void onlyAMatchThatMustBeTheRealPasswordIsRehashed(String id, String typed, int layers) {
    JsonNode line = line(id);
    String real = line.get("password").asString();

    String replacement =
        CHEAP
            .verify(typed == null ? real : typed, MigrationsTest.read(line))
            .upgradedHash()
            .orElseThrow();

    assertThat(Mills.schemesOf(replacement)).hasSize(layers);
    assertThat(accepts(real, CHEAP.read(replacement))).isTrue();
  }

  @Test
  void desCryptDropsTheHighBitSoSuchAMatchIsOnlyWrapped() {
    // In UTF-8 the last letter is c3 a4, which DES takes for C and a dollar sign.
    StoredHash stored = CHEAP.read("{CRYPT}sahK5sdE4ELpA");

    String replacement = CHEAP.verify("gr\u00e4", stored).upgradedHash().orElseThrow();

    assertThat(CHEAP.verify("grC$", replacement).valid()).isTrue();
  }

  /** As libxcrypt answers: the number of blocks is part of the string that it compares. */
  @Test
  void bigcryptRefusesAPasswordWithMoreBlocksOrFewer() {
    StoredHash stored = CHEAP.read("{CRYPT}saNirit2W/sl6DR/QNQD9WW.");

    assertThat(accepts("tundra-lathe-417", stored)).isTrue();
    assertThat(accepts("tundra-lathe-4172", stored)).isFalse();
    assertThat(accepts("tundra-l", stored)).isFalse();
  }

  @Test
  void aRehashKeepsTheSpellingsThatBetterAuthTook() {
    JsonNode line = line("better-auth-2");
    String real = line.get("password").asString();
    String unjoined = real.replace("\ufb01", "fi");
    assertThat(unjoined).isNotEqualTo(real);

    String replacement =
        CHEAP.verify(unjoined, MigrationsTest.read(line)).upgradedHash().orElseThrow();

    assertThat(CHEAP.verify(real, replacement).valid()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    ":salt:3_32_2_999999999999999, COST_OVER_LIMIT|MALFORMED_HASH",
    ":salt:1:3_32_2_4000000000000, COST_OVER_LIMIT|MALFORMED_HASH",
    ":salt:1:3_32_2_0, MALFORMED_HASH",
    ":salt:4, MALFORMED_HASH",
    "::2, MALFORMED_HASH",
    ":salt:0, MALFORMED_HASH",
    ":salt:1:1:1:1:1:1:1:1:1:1:1:1, MALFORMED_HASH",
    "'', MALFORMED_HASH"
  })
  void aMagentoStringThatCannotBeComputedIsRefusedAsItIsRead(String rest, String reasons) {
    assertThatThrownBy(() -> CHEAP.read("ab".repeat(32) + rest, "magento", Map.of()))
        .isInstanceOfSatisfying(
            SaltmillException.class, e -> assertThat(e.reason().name()).matches(reasons));
  }
}
