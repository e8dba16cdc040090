package dev.saltmill.service.tuning.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * On a made-up machine that fills 4 MiB a millisecond, and is a little slower with large hashes.
 */
class CalibrationTest {
  private static Calibration search(double rate, int cores, long mostMebibytes) {
    return Calibration.search(
        new CalibrationGoals(250, 500, rate, cores, 1000),
        mostMebibytes,
        1e9,
        candidate -> candidate.filled() / 4 * (candidate.mebibytes() > 100 ? 1.2 : 1));
  }

  @Test
  void memoryIsRaisedBeforePasses() {
    Calibration roomy = search(1, 8, 2048);
    Calibration cramped = search(1, 8, 128);

    assertThat(roomy.candidate().passes()).isOne();
    assertThat(cramped.candidate().mebibytes()).isEqualTo(128);
    assertThat(List.of(roomy, cramped, search(1, 8, 700), search(1, 8, 19)))
        .allSatisfy(
            result -> {
              assertThat(result.fit()).isEqualTo(Calibration.Fit.FITS);
              assertThat(result.millis()).isBetween(250.0, 500.0);
            });
  }

  @Test
  void aLoadThatLeavesNoTimeIsSaidSoAndNeverGoesBelowOwasp() {
    assertThat(search(20, 2, 2048).fit()).isEqualTo(Calibration.Fit.WEAKER);
    assertThat(search(20, 2, 2048).millis()).isBetween(50.0, 70.0);
    assertThat(search(1000, 2, 2048))
        .isEqualTo(new Calibration(Argon2Cost.FLOOR, 9.5, Calibration.Fit.NONE));
    for (int filled = 0; filled < 200; filled++) {
      for (int most : List.of(19, 40, 46, 64)) {
        Argon2Cost candidate = Argon2Cost.filling(filled, most);
        assertThat(candidate.mebibytes())
            .isBetween(candidate.passes() == 1 ? 46L : 19L, (long) most);
      }
    }
  }

  /** Erlang's formula for M/D/1: P(wait <= one service) = (1 - load) e^load. */
  @Test
  void theSimulatedQueueAgreesWithTheory() {
    var halfBusy = new CalibrationGoals(0, 1000, 5, 1, 1000);

    assertThat(halfBusy.latency(100, 0.45)).isEqualTo(100);
    assertThat(halfBusy.latency(100, 0.5 * Math.exp(0.5))).isCloseTo(200, withinPercentage(3));
  }

  @Test
  void theCoresThatItAdvisesAreEnough() {
    int cores = new CalibrationGoals(250, 500, 20, 2, 1000).coresFor(250).orElseThrow();

    assertThat(new CalibrationGoals(250, 500, 20, cores, 1000).allows(250)).isTrue();
    assertThat(new CalibrationGoals(250, 500, 20, cores - 1, 1000).allows(250)).isFalse();
  }
}
