package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.Test;

class ResetAdviceTest {
  private static final String PHPASS = "$P$6saltsaltbD2A2wRFBYfUykVy5RwPY1";

  /** The advice for a password that matches, which a wrap must not change. */
  private static boolean isDue(String password, StoredHash stored) {
    String wrapped = CHEAP.planUpgrade(stored).job().run().hash();
    assertThat(CHEAP.verify(password, stored).valid()).isTrue();
    try (Password secret = Password.of(password)) {
      boolean due = ResetAdvice.isDue(CHEAP, secret, stored);
      assertThat(ResetAdvice.isDue(CHEAP, password, wrapped)).isEqualTo(due);
      return due;
    }
  }

  private static StoredHash bcrypt(String password) {
    return CHEAP.read(OpenBSDBCrypt.generate(password.toCharArray(), new byte[16], 4));
  }

  @Test
  void isDueFromTheSeventySecondByteOfBcrypt() {
    assertThat(isDue("x".repeat(71), bcrypt("x".repeat(71)))).isFalse();
    assertThat(isDue("x".repeat(72), bcrypt("x".repeat(80)))).isTrue();
    assertThat(isDue("\u00e9".repeat(36) + "typo", bcrypt("\u00e9".repeat(40)))).isTrue();
    assertThat(isDue("x".repeat(80), CHEAP.read(CHEAP.hash("x".repeat(80))))).isFalse();
  }

  @Test
  void isDueForTrimmingAndNulsButNotForWhatLosesNothing() {
    StoredHash form = CHEAP.read(PHPASS, "phpass", Map.of("login_form", "true"));

    assertThat(isDue("it's mine ", form)).isTrue();
    assertThat(isDue("it's mine", form)).isFalse();
    assertThat(isDue(PASSWORD + "\0" + PASSWORD, CHEAP.read(BCRYPT))).isTrue();
    assertThat(
            isDue(
                "\uff43orrect horse",
                CHEAP.read(BCRYPT, "bcrypt", Map.of("normalization", "nfkc"))))
        .isFalse();
  }

  @Test
  void isNeverDueWhereNothingMatches() {
    assertThat(ResetAdvice.isDue(CHEAP, "\0", "!")).isFalse();
  }
}
