package dev.saltmill.service.tuning.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.settings.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;

class CalibratorTest {
  private static final Settings DEFAULTS =
      new Binder(List.of()).bindOrCreate("saltmill", Settings.class);

  @Test
  void aLatencyAloneMeansFromHalfOfIt() {
    assertThat(new CalibrationRequest("400ms", 3, 8, null).goals(DEFAULTS))
        .extracting(CalibrationGoals::fastest, CalibrationGoals::slowest)
        .containsExactly(200.0, 400.0);
  }

  @ParameterizedTest
  @CsvSource({"512MB, 536870912", "512m, 536870912", "4GiB, 4294967296"})
  void memoryIsInBinaryUnitsHoweverItIsSpelled(String memory, long bytes) {
    assertThat(new CalibrationRequest("500", 1, 1, memory).memoryBytes(DEFAULTS)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "0.5s, 1, 2, 1GB, whole milliseconds",
    "500-250, 1, 2, 1GB, smaller number first",
    "500, 0, 2, 1GB, --rate must be above 0",
    "500, NaN, 2, 1GB, --rate must be above 0",
    "500, 1, 0, 1GB, --cores must be from 1",
    "500, 1, 2, 1024, a whole number and a unit",
    "500, 1, 1, 37MB, 19 MiB for each of 2 hashes",
    "500, 1, 8, 151MB, 19 MiB for each of 8 hashes"
  })
  void aBadRequestIsRefusedBeforeAnythingIsMeasured(
      String latency, double rate, int cores, String memory, String remedy) {
    var request = new CalibrationRequest(latency, rate, cores, memory);

    assertThatThrownBy(() -> new Calibrator(request, DEFAULTS))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(remedy);
  }
}
