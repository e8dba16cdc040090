package dev.saltmill.service.bulk.identify;

import dev.saltmill.Limits;

/**
 * The work that a search may still do, in the library's units, so that no clock decides a result.
 */
final class Allowance {
  /** About what one core does in a second. */
  private static final long UNITS_A_SECOND = Limits.DEFAULT.work() / 10;

  private long left;
  private long candidates;
  private boolean ranOut;

  Allowance(int seconds) {
    this.left = seconds * UNITS_A_SECOND;
  }

  /** Whether so much is left. If not, the search counts as cut short. */
  boolean covers(long units) {
    ranOut |= units > left;
    return units <= left;
  }

  /** Pays for one candidate, or returns false if too little is left. */
  boolean spend(long units) {
    if (!covers(units)) {
      return false;
    }
    left -= units;
    candidates++;
    return true;
  }

  long candidates() {
    return candidates;
  }

  /** Whether a candidate went untried. */
  boolean ranOut() {
    return ranOut;
  }
}
