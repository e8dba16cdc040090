package dev.saltmill.service.throttle;

import dev.saltmill.service.database.DatabaseAccess;
import dev.saltmill.service.database.StateDatabase;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import reactor.core.publisher.Sinks;

/** Applies the {@link Rules} in the database, or in memory while that is down. */
final class Ledger {
  /** A decision, and where it was made: a debit is settled in the same place. */
  record Entry(Decision decision, boolean inMemory) {}

  private static final int MOST_UNCLEARED = 100_000;

  private final Rules rules;
  private final Clock clock;
  private final DatabaseAccess access;
  private final SqlCounters sql;
  private final MemoryCounters memory = new MemoryCounters();
  private final Runnable countFallback;

  /** At most the attempts that were in flight when the database failed. */
  private final Queue<Supplier<Rules.Outcome>> stranded = new ConcurrentLinkedQueue<>();

  /** Subjects whose passwords were reset during an outage. */
  private final Set<String> uncleared = ConcurrentHashMap.newKeySet();

  Ledger(
      Rules rules,
      Clock clock,
      StateDatabase database,
      DatabaseAccess access,
      MeterRegistry metrics) {
    this.rules = rules;
    this.clock = clock;
    this.access = access;
    this.sql = new SqlCounters(database);
    this.countFallback = metrics.counter("saltmill.throttle.fallbacks")::increment;
    Gauge.builder("saltmill.throttle.degraded", () -> access.isUp() ? 0 : 1)
        .description(
            "1 while guesses are counted in this replica's memory, because the database is down")
        .register(metrics);
    access.every(Duration.ofSeconds(1), this::saveWhatWasCountedInMemory);
    access.every(Duration.ofMinutes(1), this::sweep);
  }

  CompletableFuture<Entry> debit(Attempt attempt) {
    MemoryCounters.Shadow shadow = memory.new Shadow(sql);
    Sinks.One<Entry> committed = Sinks.one();
    Supplier<Entry> inDatabase =
        () -> {
          var entry =
              new Entry(
                  inDatabase(
                      attempt.key(), shadow, () -> rules.debit(attempt, shadow, clock.millis())),
                  false);
          committed.tryEmitValue(entry);
          return entry;
        };
    return orInMemory(
        access.submit(attempt.caller(), inDatabase),
        shadow,
        () -> {
          countFallback.run();
          // A commit that hung may still go through.
          committed.asMono().subscribe(late -> strand(attempt, late, Rules.Outcome.UNANSWERED));
          return new Entry(rules.debit(attempt, memory, clock.millis()), true);
        });
  }

  CompletableFuture<Rules.Outcome> settle(Attempt attempt, Entry entry, Rules.Outcome outcome) {
    Supplier<Rules.Outcome> inMemory = () -> settle(attempt, entry, outcome, memory);
    if (entry.inMemory()) {
      return CompletableFuture.completedFuture(memory.atomically(inMemory));
    }
    MemoryCounters.Shadow shadow = memory.new Shadow(sql);
    return orInMemory(
        access.finish(
            () -> inDatabase(attempt.key(), shadow, () -> settle(attempt, entry, outcome, shadow))),
        shadow,
        () -> {
          // A real failure reaches the database with the rest of what is counted in memory.
          strand(
              attempt, entry, outcome == Rules.Outcome.WRONG ? Rules.Outcome.UNANSWERED : outcome);
          return inMemory.get();
        });
  }

  /** Settles a debit once the database is back. Left there, it would lapse into a failure. */
  private void strand(Attempt attempt, Entry entry, Rules.Outcome outcome) {
    if (entry.decision() instanceof Decision.Debited) {
      stranded.add(() -> sql.atomically(attempt.key(), () -> settle(attempt, entry, outcome, sql)));
    }
  }

  private Rules.Outcome settle(
      Attempt attempt, Entry entry, Rules.Outcome outcome, Counters counters) {
    rules.settle(attempt, (Decision.Debited) entry.decision(), outcome, counters, clock.millis());
    return outcome;
  }

  /** Clears a subject's failures in the caller's transaction, or in one of its own. Blocks. */
  boolean clear(String subject, boolean keepKnownSources) {
    long latestExpiry =
        clock.millis() + (keepKnownSources ? rules.settings().knownSourceMemory().toMillis() : 0);
    var key = new Key(subject, "");
    sql.atomically(key, () -> sql.clear(subject, latestExpiry));
    memory.remove(key);
    memory.remove(key.total());
    return true;
  }

  /** As {@link #clear}, but during an outage it clears this replica now and the database later. */
  CompletableFuture<Boolean> clearEvenIfDown(String subject) {
    return access
        .finish(() -> clear(subject, true))
        .exceptionallyCompose(
            failure -> {
              if (!DatabaseAccess.isDown(failure) || uncleared.size() >= MOST_UNCLEARED) {
                return CompletableFuture.failedFuture(failure);
              }
              memory.clearAll(subject);
              return CompletableFuture.completedFuture(uncleared.add(subject));
            });
  }

  private <T> T inDatabase(Key key, MemoryCounters.Shadow shadow, Supplier<T> step) {
    try {
      // Before the step, which would take the old failures for current ones.
      clearIfOwed(key.subject());
      return sql.atomically(key, step);
    } catch (RuntimeException e) {
      shadow.rollBack();
      throw e;
    }
  }

  private boolean clearIfOwed(String subject) {
    if (uncleared.contains(subject)) {
      long latestExpiry = clock.millis() + rules.settings().knownSourceMemory().toMillis();
      sql.atomically(new Key(subject, ""), () -> sql.clear(subject, latestExpiry));
    }
    return uncleared.remove(subject);
  }

  private <T> CompletableFuture<T> orInMemory(
      CompletableFuture<T> tried, MemoryCounters.Shadow shadow, Supplier<T> step) {
    return tried.exceptionallyCompose(
        failure -> {
          if (!DatabaseAccess.isDown(failure)) {
            return CompletableFuture.failedFuture(failure);
          }
          shadow.rollBack();
          return CompletableFuture.completedFuture(memory.atomically(step));
        });
  }

  private void saveWhatWasCountedInMemory() {
    if (access.isUp()) {
      while (!stranded.isEmpty()) {
        access.finish(stranded.element()).join();
        stranded.remove();
      }
      uncleared.forEach(subject -> access.finish(() -> clearIfOwed(subject)).join());
      memory.forEachUnsaved(
          key -> {
            MemoryCounters.Shadow shadow = memory.new Shadow(sql);
            access.finish(() -> inDatabase(key, shadow, () -> shadow.get(key))).join();
          });
    }
  }

  private void sweep() {
    boolean more = true;
    while (more) {
      more = access.finish(() -> sql.sweep(clock.millis())).join();
    }
  }
}
