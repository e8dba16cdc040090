package dev.saltmill.service.tuning.attack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.saltmill.Inspection;
import dev.saltmill.Saltmill;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AttackerTest {
  private final Attacker attacker = new Attacker(Map.of());

  private static Inspection.Layer layer(String profile) {
    return Saltmill.create().withTarget(profile).newLayer();
  }

  private double guesses(String profile) {
    return attacker.against(List.of(layer(profile))).get(0).guessesPerSecond();
  }

  @Test
  void theModelIsWithinAQuarterOfEveryMeasuredArgon2idRate() {
    int rows = 0;
    for (Gpu gpu : Attacker.GPUS) {
      for (Gpu.Rate rate : gpu.rates()) {
        if (rate.scheme().equals("argon2id")) {
          assertThat(1 / gpu.secondsPerGuess("argon2id", rate.at()))
              .as("%s", rate)
              .isCloseTo(rate.perSecond(), withinPercentage(25));
          rows++;
        }
      }
    }
    assertThat(rows).isEqualTo(13);
  }

  @Test
  void otherSchemesScaleWithTheirCost() {
    assertThat(guesses("bcrypt:cost=12")).isCloseTo(184_000.0 / 128, withinPercentage(1));
    assertThat(guesses("pbkdf2-sha256:i=600000")).isCloseTo(8_866_000.0 / 600, withinPercentage(1));
    assertThat(guesses("scrypt:ln=15,r=8,p=2")).isCloseTo(7126.0 / 4, withinPercentage(1));
  }

  @Test
  void lanesHelpAnAttackerOnlyWhereMemoryRunsOut() {
    assertThat(guesses("argon2id:m=19456,t=2,p=4")).isEqualTo(guesses("argon2id:m=19456,t=2,p=1"));
    assertThat(guesses("argon2id:m=1048576,t=1,p=4"))
        .isCloseTo(4 * guesses("argon2id:m=1048576,t=1,p=1"), withinPercentage(1));
  }

  @Test
  void layersAddUpOnAGpuThatHasAFigureForEach() {
    Inspection.Layer wrap = layer("argon2id:m=65536,t=3,p=1");

    assertThat(attacker.against(List.of(layer("bcrypt:cost=12"), wrap)))
        .singleElement()
        .satisfies(
            estimate ->
                assertThat(estimate.guessesPerSecond())
                    .isCloseTo(1 / (128 / 184_000.0 + 1 / 1667.0), withinPercentage(2)));
    assertThat(attacker.against(List.of(layer("sha256-crypt:rounds=5000"), wrap))).isEmpty();
    assertThat(attacker.against(List.of(layer("argon2id:m=64,t=1,p=1")))).isEmpty();
    assertThat(attacker.against(List.of())).isEmpty();
  }

  @Test
  void thePriceIsStatedAndAdjustable() {
    AttackEstimate estimate =
        new Attacker(Map.of("rtx4090", 3.6)).against(List.of(layer("bcrypt:cost=5"))).get(0);

    assertThat(estimate)
        .hasToString("184,000 guesses/s on one NVIDIA RTX 4090: $5.43 a billion at $3.6 an hour");
    assertThatThrownBy(() -> new Attacker(Map.of("a100", 1.0)))
        .hasMessageContaining("[h200, rtx4090]");
    assertThatThrownBy(() -> new Attacker(Map.of("h200", -1.0))).hasMessageContaining("positive");
  }
}
