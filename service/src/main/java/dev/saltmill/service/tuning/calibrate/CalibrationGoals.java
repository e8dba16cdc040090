package dev.saltmill.service.tuning.calibrate;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * What the operator asks for. Times are in milliseconds, and latency includes waiting for a worker.
 *
 * @param rate peak sign-ins a second, which arrive at random moments
 * @param maxWait the server's limit on waiting
 */
record CalibrationGoals(double fastest, double slowest, double rate, int cores, double maxWait) {
  /** Above this, a small rise in traffic or a slower minute makes the queue run away. */
  private static final double MOST_UTILIZATION = 0.7;

  private static final int ARRIVALS = 20_000;

  /** The longest hash with which 95% of sign-ins are in time, and 99% are not refused. */
  double longestHash() {
    double low = 0;
    double high = slowest;
    for (int i = 0; i < 16; i++) {
      double middle = (low + high) / 2;
      if (allows(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  boolean allows(double hash) {
    if (utilization(hash) > MOST_UTILIZATION) {
      return false;
    }
    double[] waits = waits(hash);
    // Admission promises only three quarters of its deadline.
    return hash + waits[ARRIVALS * 95 / 100] <= slowest
        && waits[ARRIVALS * 99 / 100] <= 0.75 * maxWait;
  }

  double utilization(double hash) {
    return rate * hash / 1000 / cores;
  }

  /** The latency that this share of sign-ins stays within. */
  double latency(double hash, double share) {
    return hash + waits(hash)[(int) (ARRIVALS * share)];
  }

  /** How many hashes run at once in a busy moment. They slow each other down through memory. */
  int concurrency(double hash) {
    return (int) Math.min(cores, Math.ceil(rate * hash / 1000) + 1);
  }

  /** The fewest cores that allow this hash, if any number does. */
  OptionalInt coresFor(double hash) {
    int least = (int) Math.min(1 << 20, Math.ceil(rate * hash / 1000 / MOST_UTILIZATION));
    return IntStream.range(Math.max(1, least), least + 64)
        .filter(n -> new CalibrationGoals(fastest, slowest, rate, n, maxWait).allows(hash))
        .findFirst();
  }

  /** Sorted waits in a simulated queue. Equal hashes leave in order, so the cores take turns. */
  private double[] waits(double hash) {
    var random = new SplittableRandom(1);
    double[] freeAt = new double[cores];
    double[] waits = new double[ARRIVALS];
    double now = 0;
    for (int i = 0; i < ARRIVALS; i++) {
      now += random.nextExponential() * 1000 / rate;
      waits[i] = Math.max(0, freeAt[i % cores] - now);
      freeAt[i % cores] = now + waits[i] + hash;
    }
    Arrays.sort(waits);
    return waits;
  }
}
