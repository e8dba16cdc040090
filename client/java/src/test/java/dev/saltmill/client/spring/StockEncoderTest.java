package dev.saltmill.client.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.saltmill.Saltmill;
import dev.saltmill.Spelling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;

/** Spring Security's stock encoder, with Saltmill gone, reads what was respelled for it. */
class StockEncoderTest {
  private static final String PASSWORD = "pa\u0308ss \u00e9\ud83d\udd11" + "x".repeat(80);
  private static final Saltmill MILL = Saltmill.create().withTarget("argon2id:m=64,t=1,p=1");
  private static final PasswordEncoder STOCK =
      PasswordEncoderFactories.createDelegatingPasswordEncoder();

  @ParameterizedTest
  @ValueSource(strings = {"argon2id:m=64,t=1,p=1", "argon2id:m=70,t=2,p=4"})
  void aRespelledHashKeepsItsVerdicts(String profile) {
    String routed = "{saltmill}" + MILL.withTarget(profile).hash(PASSWORD);
    assertThatIllegalArgumentException().isThrownBy(() -> STOCK.matches(PASSWORD, routed));

    String spelled = Spelling.SPRING.spell(MILL, routed);
    assertThat(spelled).startsWith("{argon2}$argon2id$");
    assertThat(STOCK.matches(PASSWORD, spelled)).isTrue();
    assertThat(STOCK.matches(PASSWORD + "x", spelled)).isFalse();
    assertThat(STOCK.matches(PASSWORD.replace("a\u0308", "\u00e4"), spelled)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{argon2}", "{argon2@SpringSecurity_v5_8}"})
  void eitherOfSpringsIdsStaysAsItIs(String id) {
    String stored = id + MILL.hash(PASSWORD);
    assertThat(STOCK.matches(PASSWORD, stored)).isTrue();
    assertThat(Spelling.SPRING.spell(MILL, stored)).isEqualTo(stored);
  }

  @Test
  void springsOwnStringComesOutFromBehindThePrefix() {
    String own = "{bcrypt}" + new BCryptPasswordEncoder(4).encode("pw");
    String spelled = Spelling.SPRING.spell(MILL, "{saltmill}" + own);
    assertThat(spelled).isEqualTo(own);
    assertThat(STOCK.matches("pw", spelled)).isTrue();
  }
}
