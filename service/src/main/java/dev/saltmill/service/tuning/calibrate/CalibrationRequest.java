package dev.saltmill.service.tuning.calibrate;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.admission.Machine;
import dev.saltmill.service.settings.Settings;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/**
 * The options of {@code saltmill calibrate}, as they were typed.
 *
 * @param cores null for this machine's workers
 * @param memory null for this machine's budget
 */
public record CalibrationRequest(
    String latency, double rate, @Nullable Integer cores, @Nullable String memory) {
  private static final Pattern LATENCY =
      Pattern.compile("(?:([0-9]{1,5})(?:ms)?-)?([0-9]{1,5})(?:ms)?");

  CalibrationGoals goals(Settings settings) {
    Matcher range = LATENCY.matcher(latency);
    require(range.matches(), "give --latency in whole milliseconds, such as 250-500");
    double slowest = Double.parseDouble(range.group(2));
    double fastest = range.group(1) == null ? slowest / 2 : Double.parseDouble(range.group(1));
    require(fastest < slowest, "--latency needs its smaller number first");
    require(rate > 0 && rate <= 1e6, "--rate must be above 0, and at most a million");
    int workers = requireNonNullElse(cores, new Machine(settings).workers());
    require(workers > 0 && workers <= 4096, "--cores must be from 1 to 4096");
    return new CalibrationGoals(
        fastest, slowest, rate, workers, (double) settings.maxWait().toMillis());
  }

  long memoryBytes(Settings settings) {
    if (memory == null) {
      return new Machine(settings).nativeBytes();
    }
    require(
        memory.matches("(?i)[0-9]{1,6}[MG](i?B)?"),
        "give --memory as a whole number and a unit, such as 512MB or 4GB");
    return DataSize.parse(memory.toUpperCase(Locale.ROOT).replaceFirst("([MG]).*", "$1B"))
        .toBytes();
  }
}
