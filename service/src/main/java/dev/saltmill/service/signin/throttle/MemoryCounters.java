package dev.saltmill.service.signin.throttle;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * This replica's counters for when the database is down. {@link ShadowedCounters} fills them while
 * it is up, so an outage gives no fresh allowance for an account that has been seen attacked.
 */
final class MemoryCounters implements Counters {
  static final int MOST_COUNTERS = 100_000;

  /** A counter, and how many of its failures the database knows of. */
  record Held(Counter counter, int savedFailures, boolean unsaved) {}

  final Map<Key, Held> held =
      Caffeine.newBuilder()
          .maximumSize(MOST_COUNTERS)
          .executor(Runnable::run)
          .<Key, Held>build()
          .asMap();

  final AtomicBoolean anyUnsaved = new AtomicBoolean();

  /** Subjects that were reset during an outage, with the latest expiry for their counters. */
  final Map<String, Long> owedClears = new ConcurrentHashMap<>();

  @Override
  public Optional<Counter> get(Key key) {
    return Optional.ofNullable(held.get(key)).map(Held::counter);
  }

  @Override
  public void put(Key key, Counter counter) {
    held.compute(
        key,
        (same, old) ->
            new Held(
                counter,
                old == null ? 0 : Math.min(old.savedFailures(), counter.failures()),
                true));
    anyUnsaved.set(true);
  }

  @Override
  public void remove(Key key) {
    held.remove(key);
  }

  /** This replica has not seen every sign-in, so it must assume that there is one. */
  @Override
  public boolean hasKnownSource(String subject, long now) {
    return true;
  }

  /** Comes before a step in the database, which would take the old failures for current ones. */
  void clearIfOwed(String subject, SqlCounters database) {
    Long latestExpiry = owedClears.get(subject);
    if (latestExpiry != null) {
      new CounterCleanup(database).clear(subject, latestExpiry);
      owedClears.remove(subject);
    }
  }
}
