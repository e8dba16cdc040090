package dev.saltmill.service.tuning.bench;

import dev.saltmill.Demand;
import dev.saltmill.Inspection;
import dev.saltmill.Saltmill;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.admission.Budget;
import dev.saltmill.service.admission.Timed;
import dev.saltmill.service.tuning.attack.Attacker;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;

/**
 * Measures one cell of a study.
 *
 * @param serving whether sign-ins may arrive meanwhile
 */
record ProfileBench(Sampler sampler, Budget budget, Attacker attacker, boolean serving) {
  /** Java engines are slow until they have been compiled, and memory until it has been touched. */
  static final long WARM_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final long NANOS_FOR_EACH_UNIT = 300;

  Study.Row measure(Saltmill cell, int repeats) {
    Inspection.Layer layer = cell.newLayer();
    Study.Result result = null;
    String error = null;
    try {
      result = resultOf(cell, repeats);
    } catch (SaltmillException e) {
      // Too large for this machine, which is a finding, and no reason to lose the other rows.
      error = e.getMessage();
    }
    return new Study.Row(
        cell.profile().toString(),
        layer.scheme(),
        layer.parameters(),
        error,
        result,
        attacker.against(List.of(layer)));
  }

  private Study.Result resultOf(Saltmill cell, int repeats) {
    Demand demand = cell.demand();
    // It would hold the one place for a large hash, and sign-ins that need that would be refused.
    if (serving
        && budget.isLarge(demand)
        && demand.cost().work() > budget.maxWait().toNanos() / 2 / NANOS_FOR_EACH_UNIT) {
      throw new SaltmillException(
          Reason.COST_OVER_LIMIT,
          "too slow to run beside sign-ins; measure it with 'saltmill bench'");
    }
    long warmed = 0;
    for (int i = 0; i < 100 && warmed < WARM_UP_NANOS; i++) {
      warmed += sampler.sample(cell, 1, 1).get(0).nanos();
    }
    List<Timed<String>> alone = sampler.sample(cell, 1, repeats);
    int concurrency = concurrency(demand, Sampler.median(alone, Timed::cpuNanos));
    // The first round of several gives each worker its memory.
    List<Timed<String>> together =
        concurrency == 1
            ? alone
            : sampler
                .sample(cell, concurrency, repeats + 1)
                .subList(concurrency, concurrency * (repeats + 1));
    return summary(
        cell.scheme(demand.scheme()).kernel(),
        demand.cost().memoryBytes(),
        alone,
        concurrency,
        together);
  }

  /** Sums up runs made one at a time, and runs made {@code concurrency} at once. */
  static Study.Result summary(
      String kernel,
      long memoryBytes,
      List<Timed<String>> alone,
      int concurrency,
      List<Timed<String>> together) {
    LongSummaryStatistics spread = alone.stream().mapToLong(Timed::nanos).summaryStatistics();
    return new Study.Result(
        kernel,
        rough(Sampler.median(alone, Timed::nanos) / 1e6),
        rough((double) spread.getMin() / 1e6),
        rough((double) spread.getMax() / 1e6),
        rough(Sampler.median(alone, Timed::cpuNanos) / 1e6),
        memoryBytes,
        (long) Sampler.median(alone, Timed::allocatedBytes),
        concurrency,
        rough(
            concurrency * 1e9 / together.stream().mapToLong(Timed::nanos).average().orElseThrow()));
  }

  /** A running hash is never interrupted, so slow ones must leave a worker for sign-ins. */
  private int concurrency(Demand demand, double nanos) {
    boolean slow = serving && nanos > (double) budget.maxWait().toNanos() / 4;
    return Math.max(1, budget.parallelism(demand) - (slow ? 1 : 0));
  }

  private static double rough(double value) {
    return new BigDecimal(value, new MathContext(4)).doubleValue();
  }
}
