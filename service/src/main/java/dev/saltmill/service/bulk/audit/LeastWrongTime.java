package dev.saltmill.service.bulk.audit;

import dev.saltmill.service.bulk.plan.VerifyCosts;
import dev.saltmill.service.bulk.plan.VerifyCosts.Kind;
import dev.saltmill.service.bulk.plan.VerifyCosts.Sample;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value for the setting that keeps time from telling accounts apart: one that the table's slowest
 * verify stays under.
 *
 * @param slowest the rows that decide it; null if none is slower than a hash of the profile
 * @param outliers rows that were left out, because they would slow every wrong answer for a few
 */
record LeastWrongTime(
    long millis, long profileMillis, @Nullable Rows slowest, List<Rows> outliers) {
  static final String SETTING = "SALTMILL_THROTTLE_LEAST_WRONG_TIME";

  /** The times are one core's on an idle machine, and a busy server is slower. */
  private static final int MARGIN = 2;

  private static final int STEP_MILLIS = 10;

  /** An outlier is among the dearest one in this many rows, or is the single dearest. */
  private static final int RARE_ONE_IN = 100;

  /** It also takes this many times the work of the profile and of all the common rows. */
  private static final int OUTLIER_FACTOR = 4;

  /** And more work than this, about half a second's. */
  private static final long LEAST_OUTLIER_WORK = 1 << 21;

  /** Prices rank one scheme's rows well, but different schemes' only roughly. */
  private static final int TIMED_PER_SCHEME = 2;

  /**
   * The verify of one kind of row.
   *
   * @param place the first such row
   * @param measured false if the times are scaled from the profile's by price
   */
  record Rows(
      String cost, long rows, String place, long millis, long upgradedMillis, boolean measured) {}

  /**
   * Suggests a value.
   *
   * @param timer gives the milliseconds of a verify of the sample as it stands, if it can run one
   */
  static LeastWrongTime of(
      VerifyCosts costs,
      long profileWork,
      double profileMillis,
      Function<Sample, OptionalDouble> timer) {
    long ceiling =
        Math.max(LEAST_OUTLIER_WORK, OUTLIER_FACTOR * Math.max(profileWork, commonWork(costs)));
    double millisPerWork = profileMillis / (double) Math.max(1, profileWork);
    var timed = new HashMap<String, Integer>();
    Rows slowest =
        costs.dearestFirst().stream()
            .filter(sample -> sample.kind().upgradedWork() <= ceiling)
            .filter(
                sample -> timed.merge(sample.kind().scheme(), 1, Integer::sum) <= TIMED_PER_SCHEME)
            .map(sample -> rowsOf(sample, timer.apply(sample), millisPerWork))
            .filter(rows -> rows.upgradedMillis() > Math.ceil(profileMillis))
            .max(Comparator.comparingLong(Rows::upgradedMillis))
            .orElse(null);
    List<Rows> outliers =
        costs.dearestFirst().stream()
            .takeWhile(sample -> sample.kind().upgradedWork() > ceiling)
            .map(sample -> rowsOf(sample, OptionalDouble.empty(), millisPerWork))
            .toList();
    long profile = roundedUp(profileMillis);
    long needed = MARGIN * (slowest == null ? profile : slowest.upgradedMillis());
    return new LeastWrongTime(
        STEP_MILLIS * roundedUp((double) needed / STEP_MILLIS), profile, slowest, outliers);
  }

  /** The work of the dearest row that is not rare. */
  private static long commonWork(VerifyCosts costs) {
    long rare = Math.max(1, costs.rows() / RARE_ONE_IN);
    for (Sample sample : costs.dearestFirst()) {
      rare -= sample.rows();
      if (rare < 0) {
        return sample.kind().upgradedWork();
      }
    }
    return 0;
  }

  private static Rows rowsOf(Sample sample, OptionalDouble measured, double millisPerWork) {
    Kind kind = sample.kind();
    double now = measured.orElse(millisPerWork * (double) kind.work());
    return new Rows(
        kind.layers(),
        sample.rows(),
        sample.row().place(),
        roundedUp(now),
        roundedUp(now + millisPerWork * (double) kind.wrapWork()),
        measured.isPresent());
  }

  private static long roundedUp(double value) {
    return (long) Math.ceil(value);
  }

  /** As the setting takes it. */
  String value() {
    return millis + "ms";
  }
}
