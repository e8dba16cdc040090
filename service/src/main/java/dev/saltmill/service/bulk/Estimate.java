package dev.saltmill.service.bulk;

import dev.saltmill.Saltmill;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.bulk.rows.ParallelHasher;
import dev.saltmill.service.bulk.rows.Progress;
import dev.saltmill.service.bulk.rows.RowPlanner;
import dev.saltmill.service.bulk.rows.Survey;
import dev.saltmill.service.tuning.bench.Sampler;
import java.time.Duration;

/** How long an upgrade would hash for on this machine. */
record Estimate(String profile, int threads, double seconds) {
  static Estimate of(Survey survey, RowPlanner importer, ParallelHasher mill) {
    double seconds =
        survey.toWrap() == 0
            ? 0
            : (double) survey.toWrap() * secondsEach(importer.saltmill(), mill);
    return new Estimate(importer.saltmill().profile().toString(), mill.threads(), seconds);
  }

  private static double secondsEach(Saltmill saltmill, ParallelHasher mill) {
    try (var workers = new Workers(mill.budget())) {
      return Sampler.on(workers).steadyNanos(saltmill, mill.threads(), Duration.ofMillis(500))
          / 1e9
          / mill.threads();
    }
  }

  @Override
  public String toString() {
    return "about "
        + Progress.duration(seconds)
        + " on "
        + threads
        + (threads == 1 ? " thread" : " threads");
  }
}
