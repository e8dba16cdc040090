package dev.saltmill.service.tuning.attack;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * What is known of one GPU. The figures and their sources are in gpus.json.
 *
 * @param rates as measured. Argon2id's are what {@code memory} was fitted to; the others are
 *     scaled.
 */
record Gpu(
    String id,
    String name,
    String source,
    double assumedDollarsPerHour,
    Memory memory,
    List<Rate> rates) {
  /** Parameters that are the logarithm of a count. */
  private static final Set<String> LOGARITHMIC = Set.of("cost", "ln");

  /** Below this, in KiB, hashes begin to fit the GPU's cache and neither limit holds. */
  private static final long LEAST_MEMORY = 1024;

  record Memory(double bytes, double bytesPerSecond, double blockSeconds) {}

  record Rate(String scheme, Map<String, Long> at, double perSecond) {}

  /** The GPU's time for each guess, or NaN if there is no figure. */
  double secondsPerGuess(String scheme, Map<String, Long> parameters) {
    ToDoubleFunction<String> value = name -> (double) requireNonNull(parameters.get(name));
    if (scheme.equals("argon2id")) {
      return argon2id(value.applyAsDouble("m"), value.applyAsDouble("t"), value.applyAsDouble("p"));
    }
    return rates.stream()
        .filter(rate -> rate.scheme().equals(scheme))
        .mapToDouble(rate -> scaled(rate, value))
        .findFirst()
        .orElse(Double.NaN);
  }

  /** The slower of two limits: moving the blocks, and how many hashes fit in memory at once. */
  private double argon2id(double m, double t, double p) {
    double resident = Math.floor(memory.bytes() / (m * 1024));
    return m < LEAST_MEMORY || resident < 1
        ? Double.NaN
        : Math.max(
            m * 1024 * (3 * t - 1) / memory.bytesPerSecond(),
            m * t * memory.blockSeconds() / p / resident);
  }

  private static double scaled(Rate rate, ToDoubleFunction<String> value) {
    double seconds = 1 / rate.perSecond();
    for (var measured : rate.at().entrySet()) {
      double asked = value.applyAsDouble(measured.getKey());
      seconds *=
          LOGARITHMIC.contains(measured.getKey())
              ? Math.pow(2, asked - (double) measured.getValue())
              : asked / (double) measured.getValue();
    }
    return seconds;
  }
}
