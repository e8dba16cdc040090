package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Syntax;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused, and how the refusal says where. */
class RecipeMistakesTest {
  private static final String MD5 = Recipes.hex("MD5", PASSWORD);

  private static void assertMistake(String hash, String recipe, String fault, String... more) {
    assertThatThrownBy(() -> Recipes.read(hash, recipe, more))
        .isInstanceOfSatisfying(
            SaltmillException.class,
            e -> assertThat(e.reason()).isEqualTo(Reason.INVALID_FORMAT_OPTION))
        .hasMessageContaining(fault)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                  | character 1, a variable
          md5($p                              | character 7, a . or , is expected, or the ) of character 1
          md5($p))                            | character 8, a . or the end
          md5($p.)                            | character 8, a variable
          md5($p+$s)                          | character 7
          md5($p."hunter2")                   | character 8, a variable
          md5($p.hunter2)                     | character 8, there is no such function
          md5($p.$hunter2)                    | character 8, the variables are
          md5($p.'hunter2)                    | character 8, the text has no closing
          md5('🦉'.$p.$x)                     | character 12, $x has a value only
          MD5($p)                             | character 1, there is no such function
          md5                                 | character 4, a ( is expected
          md5($p,$s)                          | character 1, the function must be written as md5(e)
          hmac_md5($p)                        | hmac_md5(key, e)
          pbkdf2_sha1($p,$s,$s2,20)           | character 19, the iterations must be a number
          pbkdf2_sha1($p,$s,0,20)             | character 19, the iterations must be a number
          pbkdf2_sha1($p,$s,99999999999999999999,20) | character 19
          md5(pbkdf2_sha1($p,$s,1,7))         | character 25, the length must be a number from 8
          scrypt($p,$s,14,8,1,32)             | character 14, N must be a power of two
          scrypt($p,$s,16,65536,65536,32)     | character 1, r times p
          argon2id($p,'short',64,1,1,32)      | character 1, Argon2 needs a salt
          md5(bcrypt($p))                     | character 5, bcrypt(e) can only be the whole recipe
          bcrypt($p).$s                       | character 11, nothing may follow
          repeat(2,$x,md5($p))                | character 10, $x has a value only
          repeat(2,$p,repeat(2,$x,md5($x)))   | character 13, repeat cannot be nested
          repeat(2,repeat(2,$p,md5($x)),$x)   | character 10, repeat cannot be nested
          md5(repeat(17,$p,$x.$s))            | character 5, a step that is repeated over 16 times
          md5(repeat(16,$p,$x.$x))            | 16 KiB
          md5(unhex($p))                      | character 5, unhex takes a salt
          md5(unbase64(md5_raw($p)))          | character 5, unbase64 takes a salt
          md5(utf16le(md5_raw($p)))           | character 5, utf16le takes text
          md5(unhex($s).$p)                   | character 5, what unhex is given is not whole bytes in hex
          md5($p.$s2)                         | salt2 is missing
          md5($s)                             | does not depend on $p
          bcrypt($s)                          | does not depend on $p
          repeat(3,$p,md5($s))                | does not depend on $p
          repeat(0,$s,md5($p))                | does not depend on $p
          $p                                  | would hold the password unhashed
          base64(hex(lower($p)))              | would hold the password unhashed
          md5($p).$p                          | would hold the password unhashed
          symfony($p)                         | would hold the password unhashed
          repeat(0,$p,md5($x))                | would hold the password unhashed
          repeat(20,$s,md5($x).$p)            | would hold the password unhashed
          md5($p).hex($k)                     | would hold the secret unhashed
          trim(md5_raw($p))                   | has no fixed length
          """)
  void aMistakeIsPlacedAndNothingIsQuoted(String recipe, String fault) {
    assertMistake(MD5, recipe, fault, "salt", "hunter2", "secret", "hunter2");
  }

  @Test
  void theLimitsAreExact() {
    String longest = "md5($p.'" + "x".repeat(246) + "')";
    assertThat(Recipes.read(MD5, longest).format()).isEqualTo("recipe");
    assertMistake(MD5, longest + " ", "character 257, the recipe passes its limit");

    String deepest = "md5(".repeat(8) + "$p" + ")".repeat(8);
    assertThat(Recipes.read(MD5, deepest).format()).isEqualTo("recipe");
    assertMistake(MD5, "md5(" + deepest + ")", "character 33, functions are nested more than 8");

    StoredHash fourfold = Recipes.read(MD5, "md5($p.$p.$p.$p.$s)", "salt", "salt");
    assertThat(Recipes.signsIn("x".repeat(4095), fourfold)).isFalse();
    assertRefused(Reason.PASSWORD_TOO_LONG, () -> Recipes.signsIn("x".repeat(4096), fourfold));
  }

  @Test
  void aBcryptThatWouldNeverReachThePasswordIsRefused() {
    String long72 = "hunter2!".repeat(9);

    assertMistake(BCRYPT, "bcrypt($s.$p)", "any password would match", "salt", long72);
    assertMistake(BCRYPT, "bcrypt($k.md5($p))", "any password would match", "secret", long72);
    assertThat(Recipes.read(BCRYPT, "bcrypt($s.$p)", "salt", long72.substring(1)).format())
        .isEqualTo("recipe");
  }

  @Test
  void onlyTheRealSecretSaysWhetherBcryptReachesThePassword() {
    String salt = "s".repeat(60);
    String hash = Recipes.bcrypt(salt + "key" + "word");

    assertThat(
            Recipes.signsIn(
                "word", Recipes.read(hash, "bcrypt($s.$k.$p)", "salt", salt, "secret", "key")))
        .isTrue();
  }

  @Test
  void aMistakeIsReportedForARowOfAnotherKindToo() {
    assertMistake(BCRYPT, "md5($p", "character 7");
  }

  @Test
  void noProfileOrStringCanUseThePasswordAsItsOwnDigest() {
    assertRefused(Reason.INVALID_PROFILE, () -> CHEAP.withTarget("recipe"));
    for (String hash :
        List.of(
            "$saltmill$v=1$recipe,l=8$cGFzc3dvcmQ",
            // The recipes $p and bcrypt($p).
            "$saltmill$v=1$recipe,l=8,recipe=JHA$cGFzc3dvcmQ",
            "$saltmill$v=1$recipe,l=8,recipe=YmNyeXB0KCRwKQ$cGFzc3dvcmQ")) {
      assertRefused(Reason.MALFORMED_HASH, () -> CHEAP.read(hash));
    }
    assertThatThrownBy(() -> CHEAP.read("$recipe$$cGFzc3dvcmQ"))
        .isInstanceOf(SaltmillException.class);
  }

  @Test
  void aRecordedRecipeHasOneSpellingAndOnePlace() {
    String hash = RecipeVectorsTest.layered().get(1).get("hash").asString();
    String recipe = ",recipe=" + Syntax.base64("md5(md5($p).$s)".getBytes(UTF_8));

    for (String changed :
        List.of(
            hash.replace(recipe, ",recipe=" + Syntax.base64("md5(md5($p) .$s)".getBytes(UTF_8))),
            hash.replace(",s1=TmFDbA", ",s1=TmFDbA,s2=TmFDbA"),
            hash.replace(",s1=TmFDbA", ",s1=TmFDbA,k=shop"),
            hash.replace(",s1=TmFDbA", ",s1=TmFDbA,via=wp"),
            hash.replace("l=16", "l=20"),
            hash.replace("AgICAg$", "AgICAg,recipe=YXJnb24yKCRwKQ$"))) {
      assertThat(changed).isNotEqualTo(hash);
      assertRefused(Reason.MALFORMED_HASH, () -> CHEAP.read(changed));
    }
  }
}
