package dev.saltmill;

import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class LayeredStringTest {
  private static final String WRAPPED = vectors().get(0).get("hash").asString();

  static List<JsonNode> vectors() {
    return TestData.lines("vectors/layered");
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void stringsFromAnotherImplementationVerify(JsonNode vector) {
    String hash = vector.get("hash").asString();

    assertThat(CHEAP.verify(vector.get("password").asString(), hash).valid()).isTrue();
    assertThat(CHEAP.verify("wrong", hash).valid()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "v=1$ v=2$",
        "cost=4 cost=04",
        "m=64,t=1 t=1,m=64",
        "v=19, ''",
        "p=1, p=1,l=32,",
        "p=1, p=1,l=16,",
        "p=1, p=1,x=1,",
        "AQ$ AQ==$",
        "AQ$ AQ,nf=none$",
        "Ag$ Ag,nf=nfc$",
        "argon2id argon2i",
        "l=23 l=99999999999"
      })
  void anyOtherSpellingIsRefused(String canonical, String other) {
    assertThat(WRAPPED).contains(canonical);

    TestData.assertRefused(
        Reason.MALFORMED_HASH, () -> CHEAP.read(WRAPPED.replace(canonical, other)));
  }

  @Test
  void noTruncationIsReadable() {
    // Nothing at all is no password, which never signs in.
    assertThat(CHEAP.read("").isLocked()).isTrue();
    for (int length = 1; length < WRAPPED.length(); length++) {
      String cut = WRAPPED.substring(0, length);
      assertThatThrownBy(() -> CHEAP.read(cut), cut).isInstanceOf(SaltmillException.class);
    }
  }

  @Test
  void noAlteredCharacterSignsIn() {
    for (int i = 0; i < WRAPPED.length(); i++) {
      var altered = new StringBuilder(WRAPPED);
      altered.setCharAt(i, WRAPPED.charAt(i) == '5' ? '6' : '5');
      assertThat(signsIn(altered.toString())).as("character %d", i).isFalse();
    }
  }

  private static boolean signsIn(String hash) {
    try {
      return CHEAP.verify(PASSWORD, hash).valid();
    } catch (SaltmillException e) {
      return false;
    }
  }
}
