package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.Reason;
import dev.saltmill.format.Syntax;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrapTest {
  private static final String SALT = "$AAAAAAAAAAAAAAAAAAAAAA";
  private static final String TAG = "$AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "argon2id$v=19$m=256,t=2,p=1 true", "argon2id$v=19$m=256,t=2,p=8 true",
            "argon2id$v=19$m=512,t=1,p=1 true",
        "argon2id$v=19$m=511,t=1,p=1 false", "argon2id$v=19$m=255,t=9,p=1 false",
            "argon2i$v=19$m=512,t=9,p=1 false",
        "pbkdf2-sha256$i=900000 false"
      })
  void onlyWhatFallsShortOfTheProfileIsWrapped(String setting, boolean meets) {
    String hash = "$" + setting + SALT + TAG;

    assertThat(CHEAP.inspect(CHEAP.read(hash)).meetsProfile()).isEqualTo(meets);
    assertThat(CHEAP.upgrade(hash).changed()).isEqualTo(!meets);
  }

  @Test
  void aShortSaltOrTagFallsShort() {
    String twelveBytes = "$AAAAAAAAAAAAAAAA";

    assertThat(CHEAP.upgrade("$argon2id$v=19$m=256,t=2,p=1" + twelveBytes + TAG).changed())
        .isTrue();
    assertThat(CHEAP.upgrade("$argon2id$v=19$m=256,t=2,p=1" + SALT + twelveBytes).changed())
        .isTrue();
  }

  @Test
  void thePlanKnowsTheLengthOfTheResult() {
    UpgradePlan plan = CHEAP.planUpgrade(CHEAP.read(BCRYPT));

    assertThat(plan.job().run().hash()).hasSize(plan.length());
  }

  @Test
  void threeWrapsVerifyAndAFourthIsRefused() {
    String hash = BCRYPT;
    for (String profile :
        List.of("argon2id:m=64,t=1,p=1", "pbkdf2-sha512:i=10", "argon2id:m=128,t=1,p=1")) {
      hash = Mills.with(profile).upgrade(hash).hash();
    }
    String thrice = hash;

    assertThat(Mills.schemesOf(thrice))
        .containsExactly("bcrypt", "argon2id", "pbkdf2-sha512", "argon2id");
    assertThat(CHEAP.verify(PASSWORD, thrice).valid()).isTrue();
    assertRefused(Reason.TOO_MANY_WRAPS, () -> CHEAP.upgrade(thrice));
  }

  @Test
  void onlyArgon2idAndPbkdf2Wrap() {
    assertRefused(Reason.INVALID_PROFILE, () -> Mills.with("bcrypt:cost=5").upgrade(BCRYPT));
    assertRefused(Reason.INVALID_PROFILE, () -> Mills.with("argon2i:m=64,t=1,p=1").upgrade(BCRYPT));
  }

  @Test
  void aResultThatVerifyWouldRefuseIsNeverMade() {
    long work = CHEAP.inspect(CHEAP.read(BCRYPT)).cost().work();
    SaltmillBuilder builder = Saltmill.builder().profile("default", CHEAP.profile().toString());
    Saltmill littleWork =
        builder.limits(new Limits(4096, 1024, 1 << 30, 1 << 30, work + 1)).build();
    Saltmill shortStrings =
        builder.limits(new Limits(4096, 100, 1 << 30, 1 << 30, 1 << 30)).build();

    assertThat(littleWork.verify(PASSWORD, BCRYPT).valid()).isTrue();
    assertRefused(Reason.COST_OVER_LIMIT, () -> littleWork.upgrade(BCRYPT));
    assertRefused(Reason.HASH_TOO_LONG, () -> shortStrings.upgrade(BCRYPT));
  }

  @Test
  void theOldDigestIsNoPasswordEvenWithTheBaseCutOff() {
    // A digest that happens to be text, as a thief would like it.
    String digest = "0123456789abcdef0123456789abcdef";
    String wrapped =
        CHEAP
            .upgrade("$pbkdf2-sha256$i=1" + SALT + "$" + Syntax.base64(digest.getBytes(UTF_8)))
            .hash();
    String cut = wrapped.replaceFirst("pbkdf2-sha256[^$]*\\$", "");

    assertThat(Mills.schemesOf(cut)).containsExactly("argon2id");
    assertThat(CHEAP.verify(digest, wrapped).valid()).isFalse();
    assertThat(CHEAP.verify(digest, cut).valid()).isFalse();
  }
}
