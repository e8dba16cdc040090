package dev.saltmill.service.throttle;

import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.database.DatabaseAccess;
import dev.saltmill.service.database.StateDatabase;
import dev.saltmill.service.problem.Problem;
import dev.saltmill.service.problem.Refusal;
import dev.saltmill.service.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Guards a verify: debits the attempt before it, and settles it before the answer goes out. */
@Component
public final class Throttle {
  private static final Executor NEXT_POLL =
      CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS, Runnable::run);

  /** Longer than the slowest permitted hash, so only an attempt whose replica died outlives it. */
  private static final Duration LEASE = Duration.ofSeconds(30);

  private final Ledger ledger;
  private final Turns turns = new Turns();
  private final Duration patience;
  private final Duration longestWait;

  Throttle(
      Settings settings, StateDatabase database, DatabaseAccess access, MeterRegistry metrics) {
    var rules = new Rules(settings.throttle(), LEASE.plus(settings.maxWait()));
    this.ledger = new Ledger(rules, Clock.systemUTC(), database, access, metrics);
    // A burst on one account goes through a few at a time, and each group may queue for a worker.
    this.patience = settings.maxWait().multipliedBy(5);
    this.longestWait = settings.throttle().longestWait();
  }

  /**
   * Runs {@code verify} unless the attempt is throttled. One that names nobody touches no database.
   */
  public <T> Mono<T> guard(Attempt attempt, Mono<T> verify, Predicate<T> isRight) {
    if (attempt.isAnonymous()) {
      return verify;
    }
    return Mono.defer(
        () -> {
          var guarded = new Guarded(attempt);
          return Mono.fromFuture(guarded.debit, true)
              .flatMap(entry -> verify)
              .delayUntil(
                  verdict ->
                      guarded.settle(
                          isRight.test(verdict) ? Rules.Outcome.RIGHT : Rules.Outcome.WRONG))
              .onErrorResume(
                  failure -> guarded.settle(Rules.Outcome.UNANSWERED).then(Mono.error(failure)))
              .doOnCancel(() -> guarded.settle(Rules.Outcome.UNANSWERED));
        });
  }

  /** Ends a subject's wait or lock. Blocks, and joins the caller's transaction if there is one. */
  public void clear(Subject subject) {
    Attempt.digests(subject, true).forEach(digest -> ledger.clear(digest, true));
  }

  /** As {@link #clear}, and forgets which sources had signed in. */
  public void forget(Subject subject) {
    Attempt.digests(subject, true).forEach(digest -> ledger.clear(digest, false));
  }

  /** Ends the wait or lock of an account whose hash the caller holds and is replacing. */
  public Mono<Void> passwordWasReset(Caller caller, Subject subject) {
    return Flux.fromIterable(Attempt.digests(subject, caller.mayTouchStored()))
        .concatMap(digest -> Mono.fromFuture(ledger.clearEvenIfDown(digest), true))
        .then();
  }

  /** One attempt, which is settled exactly once however the request ends. */
  private final class Guarded {
    private final Attempt attempt;
    private final long deadline = System.nanoTime() + patience.toNanos();
    private final AtomicBoolean settled = new AtomicBoolean();
    private final CompletableFuture<Ledger.Entry> debit;

    Guarded(Attempt attempt) {
      this.attempt = attempt;
      this.debit =
          turns
              .take(attempt.key(), this::ask)
              .orElseGet(() -> CompletableFuture.failedFuture(busy()));
    }

    private CompletableFuture<Ledger.Entry> ask() {
      if (settled.get() || System.nanoTime() - deadline > 0) {
        return CompletableFuture.failedFuture(busy());
      }
      return ledger.debit(attempt).thenCompose(this::follow);
    }

    private CompletableFuture<Ledger.Entry> follow(Ledger.Entry entry) {
      Decision decision = entry.decision();
      if (decision instanceof Decision.Wait wait) {
        throw tooMany(
            "throttled", "there have been too many failed attempts; try again later", wait.time());
      }
      if (decision instanceof Decision.Locked) {
        throw tooMany(
            "locked",
            "the subject is locked after too many failed attempts; set a new password, or DELETE"
                + " /v1/throttles/{subject}",
            longestWait);
      }
      CompletableFuture<Ledger.Entry> done = CompletableFuture.completedFuture(entry);
      return decision instanceof Decision.Busy
          ? done.thenComposeAsync(busy -> ask(), NEXT_POLL)
          : done;
    }

    /**
     * Starts at once, and waits for a debit still under way. With none there is nothing to settle.
     */
    Mono<Void> settle(Rules.Outcome outcome) {
      return settled.getAndSet(true)
          ? Mono.empty()
          : Mono.fromFuture(
                  debit.thenCompose(entry -> ledger.settle(attempt, entry, outcome)), true)
              .onErrorComplete(failure -> debit.isCompletedExceptionally())
              .then();
    }
  }

  private static Refusal tooMany(String code, String detail, Duration wait) {
    return new Refusal(Problem.of(HttpStatus.TOO_MANY_REQUESTS, code, detail).retryAfter(wait));
  }

  private static Refusal busy() {
    return new Refusal(
        HttpStatus.SERVICE_UNAVAILABLE,
        "overloaded",
        "too many attempts on this subject or from this source are in progress; try again shortly");
  }
}
