package dev.saltmill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** The options of the named format describe its own rows, and no other format's. */
class MixedTableTest {
  private static final String SPRING =
      "{pbkdf2}0001020304050607c05fca7477f7b42baef9a3ada4d1e1ee7a809d29b8f973da765bf7fa43391ff7";

  /** From Python's hashlib, with 10 iterations. */
  private static final String SPRING_OWN_COUNT =
      "{pbkdf2}0001020304050607f782ba308615a67d88c881f2ddbef9d7a104b6f28af37f6a32ac8885d58554d7";

  private final Saltmill saltmill = Saltmill.create();

  private boolean verifies(String hash, String format, Map<String, String> options) {
    return saltmill.verify("correct horse", saltmill.read(hash, format, options)).valid();
  }

  @Test
  void anotherFormatsOptionsDoNotReachARow() {
    assertThat(
            verifies(
                SPRING,
                "salted-digest",
                Map.of("algorithm", "sha256", "order", "salt-password", "salt", "x")))
        .isTrue();
    assertThat(verifies(SPRING, "recipe", Map.of("recipe", "md5($p.$k)", "secret", "site secret")))
        .isTrue();
  }

  @Test
  void springsOptionsApplyUnderEitherName() {
    assertThat(verifies(SPRING_OWN_COUNT, "spring-pbkdf2", Map.of("iterations", "10"))).isTrue();
    assertThat(verifies(SPRING_OWN_COUNT, "spring-pbkdf2-v5_8", Map.of("iterations", "10")))
        .isTrue();
  }
}
