package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.Reason;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows a recipe reads, and in which spellings. */
class RecipeRowsTest {
  /** Its Base64 has both + and /. */
  private static final String WORD = wordWithBothSigns();

  private static final String HEX = Recipes.hex("SHA-1", WORD);
  private static final String BASE64 = base64Of(WORD);

  private static String base64Of(String word) {
    return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Recipes.hex("SHA-1", word)));
  }

  private static String wordWithBothSigns() {
    return IntStream.range(0, 100)
        .mapToObj(i -> "word" + i)
        .filter(word -> base64Of(word).contains("+") && base64Of(word).contains("/"))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sha1($p)", "upper(sha1($p))", "sha1_raw($p)", "base64(sha1_raw($p))"})
  void theValueMayBeInAnySpelling(String recipe) {
    for (String hash :
        List.of(
            HEX,
            HEX.toUpperCase(Locale.ROOT),
            "0x" + HEX,
            "\\x" + HEX,
            BASE64,
            BASE64.replace("=", ""),
            BASE64.replace('+', '-').replace('/', '_') + "\n")) {
      StoredHash stored = Recipes.read(hash, recipe);
      assertThat(Recipes.signsIn(WORD, stored)).as(hash).isTrue();
      assertThat(Stream.of(HEX, BASE64, hash, ""))
          .noneMatch(guess -> Recipes.signsIn(guess, stored));
    }
  }

  @Test
  void theCaseOfBase64Counts() {
    String recipe = "base64(sha1_raw($p))";

    assertThat(Recipes.signsIn(WORD, Recipes.read(BASE64.toLowerCase(Locale.ROOT), recipe)))
        .isFalse();
  }

  @Test
  void aRowThatCannotBeTheValueIsAnErrorAndNoWrongPassword() {
    for (String hash :
        List.of(HEX.substring(2), HEX + "00", HEX.substring(1) + "g", BASE64 + "=", WORD)) {
      assertRefused(Reason.MALFORMED_HASH, () -> Recipes.read(hash, "sha1($p)"));
    }
    assertRefused(Reason.MALFORMED_HASH, () -> Recipes.read(HEX, "bcrypt($p)"));
    assertRefused(Reason.MALFORMED_HASH, () -> Recipes.read(BCRYPT.substring(0, 50), "bcrypt($p)"));
    assertRefused(
        Reason.MALFORMED_HASH, () -> Recipes.read(HEX + ":a", "sha1($p).':'.$s", "salt", "b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"md5($p.$s)", "phpass(md5($p.$s))", "argon2(md5($p))"})
  void aRowOfAnotherKindIsReadAsItSays(String recipe) {
    StoredHash stored = Recipes.read(BCRYPT, recipe);

    assertThat(stored.format()).isEqualTo("bcrypt");
    assertThat(Recipes.signsIn(PASSWORD, stored)).isTrue();
    assertThat(Recipes.signsIn(PASSWORD, CHEAP.read(Recipes.upgraded(stored)))).isTrue();
  }

  @Test
  void ourOwnHashesSignInUnderAnArgon2RecipeAndAreNotUpgradedByIt() {
    String ours = CHEAP.hash(PASSWORD);
    StoredHash stored = Recipes.read(ours, "argon2(md5($p))");

    assertThat(CHEAP.verify(PASSWORD, stored)).isEqualTo(new Verification(true, Optional.empty()));
    assertThat(Recipes.signsIn("wrong", stored)).isFalse();
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> CHEAP.planUpgrade(stored));
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> CHEAP.planImport(stored));
    assertThat(CHEAP.planUpgrade(CHEAP.read(ours, "recipe", Map.of())).changes()).isFalse();
  }

  @Test
  void anOldRowOfOurOwnCostIsUpgradedUnderAProfileOfAnother() {
    String old = CHEAP.hash(Recipes.hex("MD5", PASSWORD));
    Saltmill stronger = CHEAP.withTarget("argon2id:m=512,t=2,p=1");

    String upgraded =
        stronger.planUpgrade(Recipes.read(stronger, old, "argon2(md5($p))")).job().run().hash();

    assertThat(Recipes.signsIn(PASSWORD, CHEAP.read(upgraded))).isTrue();
    assertThat(Recipes.signsIn(Recipes.hex("MD5", PASSWORD), CHEAP.read(upgraded))).isFalse();
  }

  @Test
  void aRowWithPhpsTextSaltIsNeverTakenForOurOwn() {
    // From argon2-cffi: the MD5 of the password, at the cost of the profile.
    StoredHash stored =
        Recipes.read(
            "$argon2id$v=19$m=256,t=2,p=1$LlE2TkJvMlBzRGNtYS9pUw$uCMjT9VPLIfnOZGX03YxK/QTOqr88la9GzUG4qKJlXI",
            "argon2(md5($p))");
    String recorded = Recipes.upgraded(stored);

    assertThat(Recipes.signsIn(Recipes.hex("MD5", PASSWORD), stored)).isFalse();
    assertThat(recorded).startsWith("$saltmill$");
    // It meets the profile, and still a sign-in frees it of the recipe.
    assertThat(CHEAP.verify(PASSWORD, recorded).upgradedHash().orElseThrow())
        .startsWith("$argon2id$");
  }

  @Test
  void aHashIsKnownByItsSaltBeforeAndAfterAnUpgrade() {
    StoredHash stored = Recipes.read(HEX, "sha1($p.$s)", "salt", "NaCl");

    assertThat(CHEAP.read(Recipes.upgraded(stored)).salt()).asString(UTF_8).isEqualTo("NaCl");
  }
}
