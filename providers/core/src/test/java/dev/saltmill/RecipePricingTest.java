package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecipePricingTest {
  private static final String HASH = "00".repeat(32);

  private static Demand demand(String password, StoredHash stored) {
    try (Password secret = Password.of(password)) {
      return CHEAP.planVerify(secret, stored).demand();
    }
  }

  private static Demand demand(String recipe) {
    return demand(PASSWORD, Recipes.read(HASH, recipe, "salt", "saltsalt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pbkdf2_sha256($p,$s,100000,32) | 1 | pbkdf2-sha256:i=100000",
        "sha256(scrypt_raw(md5($p),$s,16384,8,1,32)) | 1 | scrypt:ln=14,r=8,p=1",
        "repeat(20,$p,argon2id($x,$s,8192,2,1,32)) | 20 | argon2id:m=8192,t=2,p=1"
      })
  void aSlowStepCostsWhatItsSchemeDoesOnItsEngine(String recipe, int times, String profile) {
    Demand alone = CHEAP.withTarget(profile).demand();
    Demand demand = demand(recipe);

    assertThat(demand.cost().work() - times * alone.cost().work()).isBetween(1L, 100L * times);
    assertThat(demand.scheme()).isEqualTo(alone.scheme());
    assertThat(demand.nativeBytes()).isEqualTo(alone.nativeBytes());
    assertThat(demand.heapBytes()).isEqualTo(alone.heapBytes());
  }

  @Test
  void whatComesBeforeBcryptIsAddedToIt() {
    Demand inner = demand("pbkdf2_sha256($p,$s,100000,32)");
    StoredHash both = Recipes.read(BCRYPT, "bcrypt(pbkdf2_sha256($p,'salt',100000,32))");

    assertThat(demand(PASSWORD, both).cost().work()).isGreaterThan(inner.cost().work() + 3000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repeat(2147483647,$p,sha256($x))",
        "sha256(repeat(2147483647,$s,$p))",
        "pbkdf2_sha256($p,$s,2147483647,32)",
        "pbkdf2_md4($p,$s,2147483647,32)",
        "scrypt($p,$s,1073741824,8,1,32)",
        "repeat(2147483647,$p,argon2id($x,$s,2147483647,2147483647,1,32))"
      })
  void oneOverTheLimitIsRefusedWhenItIsRead(String recipe) {
    assertRefused(Reason.COST_OVER_LIMIT, () -> Recipes.read(HASH, recipe, "salt", "saltsalt"));
  }

  @Test
  void aLongPasswordIsPricedForEveryRoundThatReadsIt() {
    StoredHash stored = Recipes.read(HASH, "repeat(2000000,$s,sha256_raw($x.$p))", "salt", "");

    assertThat(demand(PASSWORD, stored).cost().work()).isGreaterThan(2_000_000);
    assertRefused(Reason.COST_OVER_LIMIT, () -> demand("x".repeat(4000), stored));
  }

  @Test
  void pricingItselfIsBounded() {
    StoredHash stored = Recipes.read(HASH, "sha256(repeat(16,$p,nfc(nfc($x))))");

    assertThatThrownBy(() -> demand("\u0301\u0316".repeat(1000), stored))
        .hasMessageContaining("converts too much text");
  }
}
