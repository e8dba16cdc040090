package dev.saltmill;

import static dev.saltmill.Mills.CHEAP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** When a match under a recipe is the real password, and what replaces the hash then. */
class RecipeRehashTest {
  private static final String SECRET = "0123456789abcdef".repeat(8);

  private static StoredHash md5(String recipe, String input) {
    return Recipes.read(Recipes.hex("MD5", input), recipe, "salt", "Salt ");
  }

  private static StoredHash bcrypt(String recipe, String input) {
    return Recipes.read(Recipes.bcrypt(input), recipe, "salt", "s".repeat(60), "secret", SECRET);
  }

  private static String replacement(String typed, StoredHash stored, boolean inDoubt) {
    try (Password password = Password.of(typed)) {
      assertThat(ResetAdvice.isDue(CHEAP, password, stored)).isEqualTo(inDoubt);
    }
    return CHEAP.verify(typed, stored).upgradedHash().orElseThrow();
  }

  private static void assertReal(String typed, StoredHash stored) {
    assertThat(replacement(typed, stored, false)).startsWith("$argon2id$");
  }

  private static void assertWrapped(String typed, String real, StoredHash stored) {
    StoredHash wrapped =
        CHEAP.read(replacement(typed, stored, true), null, Map.of("secret", SECRET));

    assertThat(Recipes.signsIn(real, wrapped)).isTrue();
    assertThat(CHEAP.verify(typed, wrapped)).isEqualTo(new Verification(true, Optional.empty()));
  }

  @Test
  void aPasswordThatAStepChangedIsOnlyWrapped() {
    assertWrapped("word ", "word", md5("md5(trim($p))", "word"));
    assertWrapped("Word", "wOrd", md5("md5(lower($p))", "word"));
    assertWrapped("Word", "wOrd", md5("repeat(1,$p,md5(upper($s.$x)))", "SALT WORD"));
    assertWrapped("5€", "5λ", md5("md5(latin1($p))", "5?"));
    assertWrapped("??????", "пароль", md5("md5(latin1($p))", "??????"));
  }

  @Test
  void aStepThatChangedOnlySomethingElseCastsNoDoubt() {
    assertReal("word", md5("md5(trim($p))", "word"));
    assertReal("word", md5("md5(lower(trim('A'.$p.$s)))", "awordsalt"));
    assertReal("Word", md5("upper(md5($p))", "Word"));
    assertReal("a&b!", md5("md5(latin1(html($p)))", "a&amp;b!"));
  }

  @Test
  void bcryptCastsDoubtOnlyWhereItCutsThePassword() {
    String fits = "x".repeat(71);
    assertReal("word", bcrypt("bcrypt($p.$k)", "word" + SECRET));
    assertReal(fits, bcrypt("bcrypt($p.$k)", fits + SECRET));
    assertWrapped(fits + "y", fits + "y and more", bcrypt("bcrypt($p.$k)", fits + "y"));

    String salt = "s".repeat(60);
    assertReal("eleven char", bcrypt("bcrypt($s.$p)", salt + "eleven char"));
    assertWrapped("twelve chars", "twelve chars!", bcrypt("bcrypt($s.$p)", salt + "twelve chars"));
    assertWrapped("&".repeat(15), "&".repeat(16), bcrypt("bcrypt(html($p))", "&amp;".repeat(15)));
  }

  @Test
  void aDigestThatBcryptCutsStillStandsForThePassword() {
    String phrase = "long ".repeat(30);
    assertReal(phrase, bcrypt("bcrypt(sha512($p))", Recipes.hex("SHA-512", phrase)));

    // Unless little of it is left.
    assertWrapped(
        "word", "word", bcrypt("bcrypt($s.md5($p))", "s".repeat(60) + Recipes.hex("MD5", "word")));
  }

  @Test
  void aFreshHashKeepsTheRecipesNormalForm() {
    String composed = "caf\u00e9";
    String decomposed = "cafe\u0301";
    String fullWidth = "\uff43af\u00e9";

    StoredHash nfc = CHEAP.read(replacement(composed, md5("md5(html(nfc($p)))", composed), false));
    StoredHash nfkc =
        CHEAP.read(replacement(decomposed, md5("md5(nfkc(trim($p)))", composed), false));

    assertThat(
            Stream.of(composed, decomposed, fullWidth).filter(guess -> Recipes.signsIn(guess, nfc)))
        .containsExactly(composed, decomposed);
    assertThat(Stream.of(composed, decomposed, fullWidth))
        .allMatch(guess -> Recipes.signsIn(guess, nfkc));
    // Here the old hash told the two spellings apart.
    assertReal(composed, md5("md5(nfc($p).$p)", composed + composed));
  }
}
