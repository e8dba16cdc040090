package dev.saltmill.service.tuning.calibrate;

import java.util.function.ToDoubleFunction;

/**
 * The profile that a search settled on.
 *
 * @param millis what one such hash took, beside as many others as the load brings
 */
record Calibration(Argon2Cost candidate, double millis, Fit fit) {
  private static final int MOST_STEPS = 6;

  /**
   * A server's hashes may be this much slower than a calibration's: they start cold, and speed
   * drifts.
   */
  private static final double DRIFT = 1.3;

  enum Fit {
    FITS,
    /** The load leaves time only for a hash that is quicker, and so weaker, than was asked. */
    WEAKER,
    /** Not even OWASP's minimum is in time. */
    NONE
  }

  /**
   * Searches by measuring.
   *
   * @param mostFilled the limit on one hash's work, in MiB filled
   */
  static Calibration search(
      CalibrationGoals goals,
      long mostMebibytes,
      double mostFilled,
      ToDoubleFunction<Argon2Cost> measure) {
    double longest = goals.longestHash();
    double safe = longest / DRIFT;
    // The margin gives way to the shortest time asked, where only that makes the goals fit.
    double lowest = 1.05 * goals.fastest();
    double target = lowest < longest ? Math.max(lowest, (goals.fastest() + safe) / 2) : safe;
    Calibration last = of(Argon2Cost.FLOOR, measure, goals, longest);
    Calibration best = last;
    for (int step = 0;
        step < MOST_STEPS && Math.abs(last.millis - target) > 0.04 * target;
        step++) {
      Argon2Cost next =
          Argon2Cost.filling(
              Math.min(mostFilled, last.candidate.filled() * target / last.millis), mostMebibytes);
      if (next.equals(last.candidate)) {
        break;
      }
      last = of(next, measure, goals, longest);
      boolean nearer = Math.abs(last.millis - target) < Math.abs(best.millis - target);
      if (last.fit.compareTo(best.fit) < 0
          || (last.fit == best.fit && last.fit != Fit.NONE && nearer)) {
        best = last;
      }
    }
    return best;
  }

  private static Calibration of(
      Argon2Cost candidate,
      ToDoubleFunction<Argon2Cost> measure,
      CalibrationGoals goals,
      double longest) {
    double millis = measure.applyAsDouble(candidate);
    Fit inTime = millis >= goals.fastest() ? Fit.FITS : Fit.WEAKER;
    return new Calibration(candidate, millis, millis > longest ? Fit.NONE : inTime);
  }
}
