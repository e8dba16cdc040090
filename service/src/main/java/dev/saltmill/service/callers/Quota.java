package dev.saltmill.service.callers;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.common.Refusal;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;

/** A caller's allowance of work on this replica. It refills evenly over its period. */
public final class Quota {
  /** The whole allowance, and what is left of it now. */
  public record Standing(long work, Duration period, long left) {
    public long secondsToFull() {
      return (long) Math.ceil((double) (work - left) / (double) work * (double) period.toSeconds());
    }
  }

  private final long work;
  private final Duration period;
  private final Bucket bucket;

  Quota(long work, Duration period, TimeMeter clock) {
    if (work < 1 || period.toSeconds() < 1 || work > period.toNanos()) {
      throw new IllegalArgumentException(
          "a quota needs a period of 1s or more, and from 1 to 10^9 units of work for each second"
              + " of it");
    }
    this.work = work;
    this.period = period;
    this.bucket =
        Bucket.builder()
            .withCustomTimePrecision(clock)
            .addLimit(limit -> limit.capacity(work).refillGreedy(work, period))
            .build();
  }

  /** Charges for a hash or refuses it, and returns the way to give the charge back. */
  Runnable charge(long price) {
    if (price == 0) {
      return () -> {};
    }
    if (price > work) {
      throw new SaltmillException(
          Reason.COST_OVER_LIMIT,
          "the hash needs %s units of work and this caller's whole quota is %s; raise the quota"
              .formatted(price, work));
    }
    ConsumptionProbe probe = bucket.tryConsumeAndReturnRemaining(price);
    if (!probe.isConsumed()) {
      throw new Refusal(
          Refusal.Code.QUOTA_EXCEEDED,
          "this caller has used its quota of work; wait, or raise the quota",
          Duration.ofNanos(probe.getNanosToWaitForRefill()));
    }
    return () -> bucket.addTokens(price);
  }

  /** For work that somebody else did, which is never too dear: it costs the whole quota at most. */
  public Runnable chargeAtMost(long price) {
    return charge(Math.max(1, Math.min(price, work)));
  }

  public Standing standing() {
    return new Standing(work, period, bucket.getAvailableTokens());
  }
}
