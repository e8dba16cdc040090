package dev.saltmill.service.signin.throttle;

import dev.saltmill.service.database.DatabaseDown;
import dev.saltmill.service.database.DatabaseLane;
import dev.saltmill.service.database.ReplicaSignals;
import dev.saltmill.service.signin.throttle.Rules.Outcome;
import java.time.Clock;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** Applies the {@link Rules} in the database. While that is down, {@link Outages} takes over. */
record Ledger(
    Rules rules,
    Clock clock,
    DatabaseLane database,
    SqlCounters sql,
    MemoryCounters memory,
    Outages outages,
    AttemptLines lines,
    ReplicaSignals replicas) {
  /** A decision, and where it was made: a debit is settled in the same place. */
  record Entry(Decision decision, boolean inMemory) {}

  Mono<Entry> debit(Attempt attempt) {
    var counters = new ShadowedCounters(sql, memory);
    Sinks.One<Entry> committed = Sinks.one();
    return database
        .call(
            attempt.caller(),
            () -> {
              Decision decision =
                  inDatabase(attempt.key(), () -> rules.debit(attempt, counters, clock.millis()));
              var entry = new Entry(decision, false);
              committed.tryEmitValue(entry);
              return entry;
            })
        .doOnError(failure -> counters.rollBack())
        .onErrorResume(
            DatabaseDown.class, down -> Mono.just(outages.debit(attempt, committed.asMono())));
  }

  Mono<Void> settle(Attempt attempt, Entry entry, Outcome outcome) {
    var counters = new ShadowedCounters(sql, memory);
    Mono<Boolean> inMemory = Mono.fromSupplier(() -> outages.settle(attempt, entry, outcome));
    Mono<Boolean> inDatabase =
        database
            .finish(
                () -> inDatabase(attempt.key(), () -> settle(attempt, entry, outcome, counters)))
            .doOnError(failure -> counters.rollBack())
            .onErrorResume(DatabaseDown.class, down -> inMemory);
    return (entry.inMemory() ? inMemory : inDatabase)
        .filter(othersMayWait -> othersMayWait)
        .doOnNext(othersMayWait -> lines.wake(attempt.key()))
        .cache()
        .then();
  }

  private <T> T inDatabase(Key key, Supplier<T> step) {
    memory.clearIfOwed(key.subject(), sql);
    return sql.atomically(key, step);
  }

  private boolean settle(Attempt attempt, Entry entry, Outcome outcome, Counters counters) {
    boolean othersMayWait =
        rules.settle(
            attempt, (Decision.Debited) entry.decision(), outcome, counters, clock.millis());
    if (othersMayWait) {
      replicas.send(attempt.key().text());
    }
    return othersMayWait;
  }
}
