package dev.saltmill.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StrictBase64Test {
  @ParameterizedTest
  @CsvSource({"'',''", "Zg==,f", "Zm8=,fo", "Zm9v,foo", "Zm9vYg==,foob", "Zm9vYmE,fooba"})
  void decodesTheVectorsOfRfc4648(String text, String plain) {
    assertThat(StrictBase64.decode(text)).isEqualTo(plain.getBytes(US_ASCII));
  }

  /** The message shows who refused: the JDK's decoder has others. */
  @ParameterizedTest
  @ValueSource(
      strings = {"=", "==", "A", "A=", "AA=", "A===", "====", "AA==AAAA", "AAA\n", "AAA\u0141"})
  void refusesABadEndBeforeTheJdkSeesIt(String end) {
    for (int length = 0; length <= 256; length += 4) {
      String text = "A".repeat(length) + end;
      assertThatThrownBy(() -> StrictBase64.decode(text)).hasMessage("the text is not Base64");
      assertThatThrownBy(() -> StrictBase64.decodeUrl(text)).hasMessage("the text is not Base64");
    }
  }

  /** The texts are short, so that the JDK has no whole block to go wrong after. */
  @Test
  void takesJustWhatTheJdkTakes() {
    var random = new Random(12);
    for (int i = 0; i < 5000; i++) {
      var text = new StringBuilder();
      random.ints(random.nextInt(5), 0, 10).forEach(at -> text.append("Az9+/-_== ".charAt(at)));
      assertThat(outcome(() -> StrictBase64.decode(text.toString())))
          .isEqualTo(outcome(() -> Base64.getDecoder().decode(text.toString())));
      assertThat(outcome(() -> StrictBase64.decodeUrl(text.toString())))
          .isEqualTo(outcome(() -> Base64.getUrlDecoder().decode(text.toString())));
    }
  }

  private static String outcome(Supplier<byte[]> decoder) {
    try {
      return Arrays.toString(decoder.get());
    } catch (IllegalArgumentException e) {
      return "refused";
    }
  }
}
