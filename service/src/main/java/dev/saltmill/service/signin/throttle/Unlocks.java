package dev.saltmill.service.signin.throttle;

import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.database.DatabaseDown;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Ends subjects' waits and locks. */
@Component
public final class Unlocks {
  private final Ledger ledger;
  private final Duration knownSourceMemory;

  Unlocks(Throttle throttle) {
    this.ledger = throttle.ledger();
    this.knownSourceMemory = ledger.rules().settings().knownSourceMemory();
  }

  /** For a help desk. */
  public Mono<Void> unlock(Caller caller, Subject subject) {
    return ledger.database().call(caller.name(), () -> clear(subject)).then();
  }

  /** For a hash that the caller holds and is replacing. An outage does not stop a reset. */
  public Mono<Void> afterReset(Caller caller, Subject subject) {
    long latestExpiry = ledger.clock().millis() + knownSourceMemory.toMillis();
    return Flux.fromIterable(countsOf(subject, caller.mayTouchStored()))
        .concatMap(
            name ->
                ledger
                    .database()
                    .finish(() -> clear(name, latestExpiry))
                    .onErrorComplete(
                        failure ->
                            failure instanceof DatabaseDown
                                && ledger.outages().clear(name, latestExpiry)))
        .then();
  }

  /** Blocks, and joins the transaction in progress. Returns how many counters there were. */
  public int clear(Subject subject) {
    return clear(subject, knownSourceMemory);
  }

  /** As {@link #clear(Subject)}, and forgets which sources had signed in. */
  public int forget(Subject subject) {
    return clear(subject, Duration.ZERO);
  }

  private int clear(Subject subject, Duration sourcesStayKnown) {
    long latestExpiry = ledger.clock().millis() + sourcesStayKnown.toMillis();
    return countsOf(subject, true).stream().mapToInt(name -> clear(name, latestExpiry)).sum();
  }

  private int clear(String subject, long latestExpiry) {
    int counters = new CounterCleanup(ledger.sql()).clear(subject, latestExpiry);
    var key = new Key(subject, "");
    List.of(key, key.total()).forEach(ledger.memory()::remove);
    return counters;
  }

  private static List<String> countsOf(Subject subject, boolean mayTouchStored) {
    return mayTouchStored
        ? List.of(Attempt.digest(subject, true), Attempt.digest(subject, false))
        : List.of(Attempt.digest(subject, false));
  }
}
