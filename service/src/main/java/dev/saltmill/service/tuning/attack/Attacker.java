package dev.saltmill.service.tuning.attack;

import dev.saltmill.Inspection;
import dev.saltmill.service.common.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prices guesses on the GPUs that there are figures for. */
public final class Attacker {
  static final List<Gpu> GPUS = load();

  private final Map<String, Double> prices;

  /** Takes dollars an hour by GPU id, in place of the assumed ones. */
  public Attacker(Map<String, Double> prices) {
    List<String> ids = GPUS.stream().map(Gpu::id).toList();
    if (!ids.containsAll(prices.keySet())
        || !prices.values().stream().allMatch(price -> price > 0 && Double.isFinite(price))) {
      throw new IllegalArgumentException(
          "saltmill.gpu.price takes positive dollars an hour for " + ids);
    }
    this.prices = Map.copyOf(prices);
  }

  /** One estimate for each GPU that has a figure for every layer. */
  public List<AttackEstimate> against(List<Inspection.Layer> layers) {
    var estimates = new ArrayList<AttackEstimate>();
    for (Gpu gpu : GPUS) {
      double seconds =
          layers.stream()
              .mapToDouble(layer -> gpu.secondsPerGuess(layer.scheme(), layer.parameters()))
              .sum();
      double price = prices.getOrDefault(gpu.id(), gpu.assumedDollarsPerHour());
      if (seconds > 0 && Double.isFinite(seconds)) {
        estimates.add(
            new AttackEstimate(
                gpu.name(), rough(1 / seconds), price, rough(seconds * 1e9 / 3600 * price)));
      }
    }
    return estimates;
  }

  /** What the attacker would choose. */
  public static Optional<AttackEstimate> cheapest(List<AttackEstimate> estimates) {
    return estimates.stream()
        .min(Comparator.comparingDouble(AttackEstimate::dollarsPerBillionGuesses));
  }

  private static double rough(double value) {
    return new BigDecimal(value, new MathContext(3)).doubleValue();
  }

  private static List<Gpu> load() {
    return List.of(
        Json.MAPPER.readValue(Attacker.class.getResourceAsStream("gpus.json"), Gpu[].class));
  }
}
