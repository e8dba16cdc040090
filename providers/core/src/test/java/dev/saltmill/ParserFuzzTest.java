package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ParserFuzzTest {
  /** A short seeded run, so that the fuzz target is exercised by every build. */
  @Test
  void damagedSeedsAreRefusedOrSurviveAnUpgrade() {
    var random = new SplittableRandom(3);
    for (String seed : ParserFuzzTarget.seeds().toList()) {
      byte[] input = seed.getBytes(UTF_8);
      for (int damage = 0; damage < 3 && input.length > 0; damage++) {
        input[random.nextInt(input.length)] = input[random.nextInt(input.length)];
        assertThatCode(() -> ParserFuzzTarget.fuzzerTestOneInput(input))
            .as(new String(input, UTF_8))
            .doesNotThrowAnyException();
      }
    }
  }
}
