package dev.saltmill.service.signin.throttle;

import dev.saltmill.error.UnjudgedGuess;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.common.Refusal.Code;
import dev.saltmill.service.signin.throttle.Rules.Outcome;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import reactor.core.publisher.Mono;

/**
 * One attempt on its way through the throttle: debited before it is hashed, and settled exactly
 * once however its request ends. One that names nobody touches no database.
 */
public final class Guess {
  private final Attempt attempt;
  private final Throttle throttle;
  private final long deadline;
  private final AtomicBoolean settled = new AtomicBoolean();

  /** Cached, so that a debit goes on after its caller has left and can still be given back. */
  private volatile Mono<Ledger.Entry> debit = Mono.empty();

  Guess(Attempt attempt, Throttle throttle) {
    this.attempt = attempt;
    this.throttle = throttle;
    this.deadline = System.nanoTime() + throttle.patience().toNanos();
  }

  /** Completes when the attempt may be hashed, and fails if it is throttled. */
  public Mono<Void> debit() {
    if (!attempt.isAnonymous()) {
      debit = throttle.ledger().lines().inTurn(attempt.key(), Mono.defer(this::ask)).cache();
    }
    return debit.then();
  }

  /** Must complete before the verdict goes out. */
  public Mono<Void> settle(boolean right) {
    return settle(right ? Outcome.RIGHT : Outcome.WRONG);
  }

  /** Gives the debit back if these steps fail, or their caller leaves, before it is settled. */
  public <T> Mono<T> releasedIfUnanswered(Mono<T> steps) {
    return Mono.usingWhen(
        Mono.just(this),
        guess -> steps,
        guess -> settle(Outcome.UNANSWERED),
        (guess, failure) ->
            settle(failure instanceof UnjudgedGuess ? Outcome.WRONG : Outcome.UNANSWERED),
        guess -> settle(Outcome.UNANSWERED));
  }

  private Mono<Void> settle(Outcome outcome) {
    return settled.getAndSet(true)
        ? Mono.empty()
        : debit
            .onErrorComplete()
            .flatMap(entry -> throttle.ledger().settle(attempt, entry, outcome))
            .cache();
  }

  private Mono<Ledger.Entry> ask() {
    if (settled.get()) {
      return Mono.error(AttemptLines.busy());
    }
    // Taken before asking, so that an outcome which comes meanwhile is not missed.
    Mono<Void> nextOutcome = throttle.ledger().lines().nextOutcome(attempt.key());
    return throttle.ledger().debit(attempt).flatMap(entry -> follow(entry, nextOutcome));
  }

  private Mono<Ledger.Entry> follow(Ledger.Entry entry, Mono<Void> nextOutcome) {
    if (entry.decision() instanceof Decision.Wait wait) {
      throw new Refusal(
          Code.THROTTLED, "there have been too many failed attempts; try again later", wait.time());
    }
    if (entry.decision() instanceof Decision.Locked) {
      throw new Refusal(
          Code.LOCKED,
          "the subject is locked after too many failed attempts; set a new password, or DELETE"
              + " /v1/throttles/{subject}",
          throttle.longestWait());
    }
    if (entry.decision() instanceof Decision.Busy) {
      Duration left = Duration.ofNanos(deadline - System.nanoTime());
      return left.isNegative()
          ? Mono.error(AttemptLines.busy())
          : nextOutcome.timeout(left, Mono.empty()).then(Mono.defer(this::ask));
    }
    return Mono.just(entry);
  }
}
