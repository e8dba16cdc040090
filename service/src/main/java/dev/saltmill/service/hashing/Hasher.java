package dev.saltmill.service.hashing;

import dev.saltmill.Job;
import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Upgrade;
import dev.saltmill.Verdict;
import dev.saltmill.Verification;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.problem.Refusal;
import dev.saltmill.service.throttle.Attempt;
import dev.saltmill.service.throttle.Throttle;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Takes a password the one way: price, charge, throttle, admit, compute, wipe. */
@Component
public final class Hasher {
  private final Workers workers;
  private final Throttle throttle;

  Hasher(Workers workers, Throttle throttle) {
    this.workers = workers;
    this.throttle = throttle;
  }

  public Mono<String> hash(Caller caller, Saltmill saltmill, String text) {
    return Mono.using(
        () -> Password.of(text),
        password -> run(caller, Priority.NEW_HASH, saltmill.planHash(password)));
  }

  public Mono<Verification> verify(
      Caller caller,
      Saltmill saltmill,
      String text,
      StoredHash stored,
      Attempt attempt,
      boolean upgrade) {
    return Mono.using(
        () -> Password.of(text),
        password -> {
          Job<Verdict> job = saltmill.planVerify(password, stored);
          // A flood must not reach the database only to be refused afterwards.
          if (!workers.hasRoom(caller.name(), Priority.SIGN_IN, job.demand())) {
            throw new Refusal(workers.overloadProblem());
          }
          return charged(
                  caller,
                  job,
                  throttle.guard(attempt, workers.run(caller.name(), Priority.SIGN_IN, job)))
              .flatMap(verdict -> replace(caller, verdict, upgrade));
        });
  }

  Mono<Upgrade> upgrade(Caller caller, Saltmill saltmill, StoredHash stored) {
    return run(caller, Priority.UPGRADE, saltmill.planUpgrade(stored).job());
  }

  private Mono<Verification> replace(Caller caller, Verdict verdict, boolean wanted) {
    return Mono.justOrEmpty(verdict.replacement())
        .filter(job -> wanted)
        .flatMap(job -> run(caller, Priority.REHASH, job))
        // Put off under load: the password was right, and the next sign-in tries again.
        .onErrorComplete(e -> e instanceof Refusal || e instanceof SaltmillException)
        .singleOptional()
        .map(replacement -> new Verification(verdict.valid(), replacement));
  }

  private <T> Mono<T> run(Caller caller, Priority priority, Job<T> job) {
    return charged(caller, job, workers.run(caller.name(), priority, job));
  }

  private static <T> Mono<T> charged(Caller caller, Job<T> job, Mono<T> result) {
    return caller
        .quota()
        .map(quota -> quota.spend(job.demand().cost().work(), result))
        .orElse(result);
  }
}
