package dev.saltmill.service.bulk.audit;

import dev.saltmill.Job;
import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Verdict;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Input;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.plan.VerifyCosts;
import dev.saltmill.service.bulk.rows.Row;
import java.time.Duration;
import java.util.OptionalDouble;

/** Times wrong passwords against a table's rows, on one core, as a busy server would run them. */
final class VerifyTimer {
  private static final int MOST_RUNS = 5;
  private static final long ENOUGH_NANOS = Duration.ofMillis(400).toNanos();

  private VerifyTimer() {}

  static LeastWrongTime suggest(VerifyCosts costs, RowPlanner planner) {
    Saltmill bare = planner.saltmill().withoutPepper();
    return LeastWrongTime.of(
        costs,
        bare.demand().cost().work(),
        millis(bare, StoredHash.ABSENT),
        sample -> millis(planner, sample.row()));
  }

  private static OptionalDouble millis(RowPlanner planner, Row row) {
    try {
      StoredHash stored = planner.read(row.hash(), row.options()).orElseThrow();
      return OptionalDouble.of(
          millis(
              stored.pepperKey().isPresent()
                  ? planner.saltmillFor(row)
                  : planner.saltmill().withoutPepper(),
              stored));
    } catch (SaltmillException e) {
      // An audit needs no keys, so a row may not open here.
      return OptionalDouble.empty();
    }
  }

  /** The best of a few runs: the first also loads code and faults memory in. */
  private static double millis(Saltmill saltmill, StoredHash stored) {
    try (Password password = Password.of("a wrong password")) {
      Job<Verdict> job = saltmill.planVerify(password, stored);
      long best = Long.MAX_VALUE;
      long spent = 0;
      for (int run = 0; run < 2 || (run < MOST_RUNS && spent < ENOUGH_NANOS); run++) {
        long start = System.nanoTime();
        job.run(Input.NO_SPARE_CORES);
        long nanos = System.nanoTime() - start;
        best = Math.min(best, nanos);
        spent += nanos;
      }
      return (double) best / 1e6;
    }
  }
}
