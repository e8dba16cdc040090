package dev.saltmill.service.hashing;

import static java.util.Objects.requireNonNull;

import dev.saltmill.Demand;
import dev.saltmill.Job;
import dev.saltmill.Password;
import dev.saltmill.Proof;
import dev.saltmill.ResetAdvice;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Upgrade;
import dev.saltmill.Verdict;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Cost;
import dev.saltmill.service.admission.LightJobs;
import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.admission.Timed;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.metrics.Operation;
import dev.saltmill.service.metrics.WorkMetrics;
import dev.saltmill.service.problem.Refusal;
import dev.saltmill.service.settings.ReliefSettings;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.throttle.Attempt;
import dev.saltmill.service.throttle.Throttle;
import dev.saltmill.service.tickets.Tickets;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Takes a password or a proof the one way: price, charge, throttle, admit, compute, wipe. */
@Component
public final class Hasher {
  private final Workers workers;
  private final LightJobs lightJobs;
  private final Throttle throttle;
  private final Tickets tickets;
  private final ReliefSettings relief;
  private final WorkMetrics metrics;
  private final Duration leastWrongTime;

  Hasher(
      Workers workers,
      LightJobs lightJobs,
      Throttle throttle,
      Tickets tickets,
      Settings settings,
      WorkMetrics metrics) {
    this.metrics = metrics;
    this.workers = workers;
    this.lightJobs = lightJobs;
    this.throttle = throttle;
    this.tickets = tickets;
    this.relief = settings.relief();
    this.leastWrongTime = settings.throttle().leastWrongTime();
  }

  public Mono<String> hash(
      Caller caller, Saltmill saltmill, WithSecret secret, @Nullable String ticket) {
    if (isProof(secret) != (ticket != null)) {
      throw Refusal.badRequest(
          "send a ticket with a proof, and only then; /v1/relief/challenge gives one");
    }
    if (ticket == null) {
      return withPassword(
          secret, password -> run(caller, Operation.HASH, saltmill.planHash(password)));
    }
    return tickets
        .redeem(caller, ticket)
        .flatMap(
            challenge ->
                withProof(
                    secret,
                    proof -> run(caller, Operation.ENROL, saltmill.planEnrol(proof, challenge))));
  }

  public Mono<SignIn> verify(
      Caller caller,
      Saltmill saltmill,
      WithSecret secret,
      StoredHash stored,
      Attempt attempt,
      boolean upgrade) {
    if (isProof(secret)) {
      return withProof(
          secret,
          proof -> {
            Job<Verdict> job = saltmill.planVerify(proof, stored);
            return decide(
                    caller,
                    Operation.PROOF,
                    job,
                    attempt,
                    check -> staked(caller, saltmill, stored, check))
                .flatMap(verdict -> replace(caller, verdict, upgrade, false));
          });
    }
    return withPassword(
        secret,
        password -> {
          Job<Verdict> job = saltmill.planVerify(password, stored);
          // A flood must not reach the database only to be refused afterwards.
          if (!workers.hasRoom(caller.name(), Priority.SIGN_IN, job.demand())) {
            metrics.refused(caller.name(), Operation.VERIFY, job.demand());
            throw new Refusal(workers.overloadProblem());
          }
          return decide(caller, Operation.VERIFY, job, attempt, check -> check)
              .flatMap(
                  verdict ->
                      replace(
                          caller,
                          verdict,
                          upgrade,
                          verdict.valid() && ResetAdvice.isDue(saltmill, password, stored)));
        });
  }

  private Mono<Verdict> decide(
      Caller caller,
      Operation operation,
      Job<Verdict> job,
      Attempt attempt,
      UnaryOperator<Mono<Timed<Verdict>>> metered) {
    return charged(
            caller,
            job,
            throttle.guard(attempt, metered.apply(admit(caller, operation, job)), Hasher::isRight))
        .doOnNext(timed -> metrics.verdict(operation, timed.result()))
        .delayUntil(this::holdIfWrong)
        .map(Timed::result);
  }

  /** A wrong proof is as much a guess as a wrong password, whoever did its hashing. */
  private static Mono<Timed<Verdict>> staked(
      Caller caller, Saltmill saltmill, StoredHash stored, Mono<Timed<Verdict>> check) {
    return caller
        .quota()
        .map(
            quota -> {
              Cost cost =
                  stored.isLocked() ? saltmill.demand().cost() : saltmill.inspect(stored).cost();
              return quota.stake(cost.work(), check, Hasher::isRight);
            })
        .orElse(check);
  }

  /** Makes up the hash's own time, so that a wait in the queue does not uncover it again. */
  private Mono<Long> holdIfWrong(Timed<Verdict> timed) {
    long left = leastWrongTime.toNanos() - timed.nanos();
    return isRight(timed) || left <= 0 ? Mono.empty() : Mono.delay(Duration.ofNanos(left));
  }

  private static boolean isRight(Timed<Verdict> timed) {
    return timed.result().valid();
  }

  /** A ready-made hash as it is to be stored. */
  public Mono<String> adopt(Caller caller, Saltmill saltmill, StoredHash stored) {
    return run(caller, Operation.IMPORT, saltmill.planImport(stored));
  }

  Mono<Upgrade> upgrade(Caller caller, Saltmill saltmill, StoredHash stored) {
    return run(caller, Operation.UPGRADE, saltmill.planUpgrade(stored).job());
  }

  private Mono<SignIn> replace(
      Caller caller, Verdict verdict, boolean wanted, boolean resetAdvised) {
    return Mono.justOrEmpty(verdict.replacement())
        .filter(job -> wanted)
        .flatMap(job -> run(caller, Operation.REHASH, job))
        // Put off under load: the password was right, and the next sign-in tries again.
        .onErrorComplete(e -> e instanceof Refusal || e instanceof SaltmillException)
        .singleOptional()
        .map(
            better ->
                new SignIn(
                    verdict.valid(),
                    better.orElse(null),
                    verdict.enrolAgain() ? true : null,
                    resetAdvised ? true : null));
  }

  private boolean isProof(WithSecret secret) {
    if ((secret.password() == null) == (secret.proof() == null)) {
      throw Refusal.badRequest(
          "the field password is missing, or comes with proof; send one of the two");
    }
    if (secret.proof() != null) {
      relief.requireEnabled();
    }
    return secret.proof() != null;
  }

  private static <T> Mono<T> withPassword(WithSecret secret, Function<Password, Mono<T>> use) {
    return Mono.using(() -> Password.of(requireNonNull(secret.password())), use);
  }

  private static <T> Mono<T> withProof(WithSecret secret, Function<Proof, Mono<T>> use) {
    return Mono.using(() -> Proof.of(requireNonNull(secret.proof())), use);
  }

  private <T> Mono<T> run(Caller caller, Operation operation, Job<T> job) {
    return charged(caller, job, admit(caller, operation, job)).map(Timed::result);
  }

  private <T> Mono<Timed<T>> admit(Caller caller, Operation operation, Job<T> job) {
    Mono<Timed<T>> timed =
        isLight(job) ? lightJobs.run(job) : workers.run(caller.name(), operation.priority(), job);
    return metrics.watch(caller.name(), operation, job.demand(), timed);
  }

  private static boolean isLight(Job<?> job) {
    return job.demand().equals(Demand.NONE);
  }

  private static <T> Mono<T> charged(Caller caller, Job<?> job, Mono<T> result) {
    return caller
        .quota()
        .map(quota -> quota.spend(job.demand().cost().work(), result))
        .orElse(result);
  }
}
