package dev.saltmill.service.migrate;

import dev.saltmill.service.migrate.rows.Importer;
import dev.saltmill.service.migrate.rows.Mill;
import dev.saltmill.service.migrate.rows.Progress;
import dev.saltmill.service.migrate.rows.Survey;

/** How long an upgrade would hash for on this machine. */
record Estimate(String profile, int threads, double seconds) {
  static Estimate of(Survey survey, Importer importer, Mill mill) {
    double seconds = survey.toWrap() == 0 ? 0 : (double) survey.toWrap() / mill.measureRate();
    return new Estimate(importer.saltmill().profile().toString(), mill.threads(), seconds);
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
