package dev.saltmill.service.hashing;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Upgrade;
import dev.saltmill.Verdict;
import dev.saltmill.Verification;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.problem.Refusal;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Takes a password from its price to its answer: plan, admit, compute, wipe. */
@Component
public final class Hasher {
  private final Workers workers;

  Hasher(Workers workers) {
    this.workers = workers;
  }

  public Mono<String> hash(String caller, Saltmill saltmill, String text) {
    return Mono.using(
        () -> Password.of(text),
        password -> workers.run(caller, Priority.NEW_HASH, saltmill.planHash(password)));
  }

  public Mono<Verification> verify(
      String caller, Saltmill saltmill, String text, StoredHash stored, boolean upgrade) {
    return Mono.using(
        () -> Password.of(text),
        password ->
            workers
                .run(caller, Priority.SIGN_IN, saltmill.planVerify(password, stored))
                .flatMap(verdict -> replace(caller, verdict, upgrade)));
  }

  public Mono<Upgrade> upgrade(String caller, Saltmill saltmill, StoredHash stored) {
    return workers.run(caller, Priority.UPGRADE, saltmill.planUpgrade(stored).job());
  }

  private Mono<Verification> replace(String caller, Verdict verdict, boolean wanted) {
    return Mono.justOrEmpty(verdict.replacement())
        .filter(job -> wanted)
        .flatMap(job -> workers.run(caller, Priority.REHASH, job))
        // Put off under load: the password was right, and the next sign-in tries again.
        .onErrorComplete(e -> e instanceof Refusal || e instanceof SaltmillException)
        .singleOptional()
        .map(replacement -> new Verification(verdict.valid(), replacement));
  }
}
