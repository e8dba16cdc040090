package dev.saltmill.service.admission;

/** The part of the machine that has been hashing, averaged over the last few seconds. */
final class Usage {
  private static final double TIME_CONSTANT_NANOS = 3e9;

  private double average;
  private double current;
  private long since;

  Usage(long now) {
    this.since = now;
  }

  void set(double part, long now) {
    average = average(now);
    current = Math.min(1, part);
    since = now;
  }

  double average(long now) {
    return current + (average - current) * Math.exp((double) (since - now) / TIME_CONSTANT_NANOS);
  }
}
