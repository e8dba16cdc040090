package dev.saltmill.service.admission;

import dev.saltmill.Demand;

/** How fast this machine turns units of work into time, learnt from the hashes that it runs. */
final class Pace {
  private static final double FIRST_GUESS_NANOS = 400;

  /** The average follows about this much recent work, some ten default hashes. */
  private static final double MEMORY_WORK = 1 << 21;

  /** Native and Java engines differ severalfold, so each kind has its own average. */
  private static final class Average {
    private double nanos = FIRST_GUESS_NANOS * 1000;
    private double work = 1000;
  }

  private final Average nativeAverage = new Average();
  private final Average javaAverage = new Average();

  long nanosFor(Demand demand) {
    Average average = averageFor(demand);
    return (long) ((double) demand.cost().work() * average.nanos / average.work);
  }

  void observe(Demand demand, long nanos) {
    double work = (double) demand.cost().work();
    // A tiny hash's time is mostly overhead, and says nothing about the large ones.
    if (work >= 1000) {
      Average average = averageFor(demand);
      double kept = Math.exp(-work / MEMORY_WORK);
      average.nanos = average.nanos * kept + (double) nanos;
      average.work = average.work * kept + work;
    }
  }

  private Average averageFor(Demand demand) {
    return demand.nativeBytes() > 0 ? nativeAverage : javaAverage;
  }
}
