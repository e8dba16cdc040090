package dev.saltmill.service.callers;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.problem.Problem;
import dev.saltmill.service.problem.Refusal;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;
import java.util.function.Predicate;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import reactor.core.publisher.Mono;

/** A caller's allowance of work on this replica. It refills evenly over its period. */
public final class Quota {
  private final long work;
  private final Duration period;
  private final Bucket bucket;

  Quota(long work, Duration period) {
    if (work < 1 || period.toSeconds() < 1 || work > period.toNanos()) {
      throw new IllegalArgumentException(
          "a quota needs a period of 1s or more, and from 1 to 10^9 units of work for each second"
              + " of it");
    }
    this.work = work;
    this.period = period;
    this.bucket =
        Bucket.builder().addLimit(limit -> limit.capacity(work).refillGreedy(work, period)).build();
  }

  /** Charges for a hash, and gives the charge back if the hash fails or is refused. */
  public <T> Mono<T> spend(long price, Mono<T> hash) {
    return price == 0
        ? hash
        : Mono.defer(() -> charge(price).then(hash.doOnError(failure -> bucket.addTokens(price))));
  }

  /**
   * Charges for a check that costs the server nothing as if it were a hash, and gives the charge
   * back unless the guess was wrong. Charging only afterwards would let the right guess through
   * when the quota is used up.
   */
  public <T> Mono<T> stake(long price, Mono<T> check, Predicate<T> isRight) {
    long stake = Math.max(1, Math.min(price, work));
    return spend(
        stake,
        check.doOnNext(
            result -> {
              if (isRight.test(result)) {
                bucket.addTokens(stake);
              }
            }));
  }

  private Mono<Void> charge(long price) {
    if (price > work) {
      return Mono.error(
          new SaltmillException(
              Reason.COST_OVER_LIMIT,
              "the hash needs %s units of work and this caller's whole quota is %s; raise the quota"
                  .formatted(price, work)));
    }
    ConsumptionProbe probe = bucket.tryConsumeAndReturnRemaining(price);
    if (probe.isConsumed()) {
      return Mono.empty();
    }
    Problem problem =
        Problem.of(
            HttpStatus.TOO_MANY_REQUESTS,
            "quota_exceeded",
            "this caller has used its quota of work; wait, or raise the quota");
    return Mono.error(
        new Refusal(problem.retryAfter(Duration.ofNanos(probe.getNanosToWaitForRefill()))));
  }

  /** The fields of the IETF's RateLimit header draft, in units of work. */
  void describe(HttpHeaders headers) {
    long left = bucket.getAvailableTokens();
    long secondsToFull =
        (long) Math.ceil((double) (work - left) / (double) work * (double) period.toSeconds());
    headers.set("RateLimit-Policy", "\"work\";q=" + work + ";w=" + period.toSeconds());
    headers.set("RateLimit", "\"work\";r=" + left + ";t=" + secondsToFull);
  }
}
