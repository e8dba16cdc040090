package dev.saltmill.service.throttle;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * This replica's counters for when the database is down. They shadow the database's while it is up,
 * so an outage gives no fresh allowance for an account that this replica has seen attacked.
 */
final class MemoryCounters implements Counters {
  private static final int MOST_COUNTERS = 100_000;

  /** A counter, and how many of its failures the database knows of. */
  private record Held(Counter counter, int savedFailures, boolean unsaved) {
    static Held saved(Counter counter) {
      return new Held(counter, counter.failures(), false);
    }
  }

  private final Map<Key, Held> held =
      Caffeine.newBuilder()
          .maximumSize(MOST_COUNTERS)
          .executor(Runnable::run)
          .<Key, Held>build()
          .asMap();
  private final AtomicBoolean anyUnsaved = new AtomicBoolean();

  synchronized <T> T atomically(Supplier<T> step) {
    return step.get();
  }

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

  /** Clears the counts of a subject's known sources too. It reads every counter. */
  void clearAll(String subject) {
    held.replaceAll(
        (key, one) ->
            key.subject().equals(subject)
                ? new Held(one.counter().withFailures(0, 0).withLockMark(0), 0, one.unsaved())
                : one);
  }

  /**
   * For one transaction: the database's counters, with failures counted here during an outage
   * added, and copied here.
   */
  final class Shadow implements Counters {
    private final Counters saved;
    private final Map<Key, Optional<Held>> beforeWriting = new HashMap<>();

    private boolean rolledBack;

    Shadow(Counters saved) {
      this.saved = saved;
    }

    @Override
    public Optional<Counter> get(Key key) {
      Optional<Counter> stored = saved.get(key);
      refuseIfRolledBack();
      Held own = held.get(key);
      int added = own == null ? 0 : own.counter().failures() - own.savedFailures();
      if (own != null
          && own.unsaved()
          && (added > 0 || (stored.isEmpty() && key.isKnownSource()))) {
        // Only what is new: the rest may have been cleared through another replica meanwhile.
        Counter shared = stored.orElse(Counter.NONE);
        put(
            key,
            own.counter()
                .withFailures(shared.failures() + added, own.counter().since())
                .withPending(shared.pending(), shared.pendingUntil()));
        return saved.get(key);
      }
      hold(key, stored.map(Held::saved));
      return stored;
    }

    @Override
    public void put(Key key, Counter counter) {
      saved.put(key, counter);
      copy(key, Optional.of(Held.saved(counter)));
    }

    @Override
    public void remove(Key key) {
      saved.remove(key);
      copy(key, Optional.empty());
    }

    @Override
    public boolean hasKnownSource(String subject, long now) {
      return saved.hasKnownSource(subject, now);
    }

    /**
     * The commit failed, or was given up on. Failures that passed for saved would be forgotten at
     * the next read.
     */
    synchronized void rollBack() {
      rolledBack = true;
      beforeWriting.forEach(
          (key, before) ->
              held.compute(
                  key,
                  (same, now) ->
                      now != null && now.unsaved()
                          // Another attempt has been counted here meanwhile, on top of what did not
                          // commit.
                          ? new Held(
                              now.counter(),
                              Math.min(
                                  now.savedFailures(), before.map(Held::savedFailures).orElse(0)),
                              true)
                          : before.orElse(null)));
      beforeWriting.clear();
      anyUnsaved.set(true);
    }

    /** A transaction that wakes after a hang must not write over what was counted meanwhile. */
    private synchronized void refuseIfRolledBack() {
      if (rolledBack) {
        throw new IllegalStateException("the transaction was given up on");
      }
    }

    private synchronized void copy(Key key, Optional<Held> written) {
      refuseIfRolledBack();
      beforeWriting.putIfAbsent(key, Optional.ofNullable(held.get(key)));
      hold(key, written);
    }

    private void hold(Key key, Optional<Held> value) {
      value.ifPresentOrElse(present -> held.put(key, present), () -> held.remove(key));
    }
  }

  /**
   * Passes each key that was counted during an outage to {@code save}, which must read its shadow.
   */
  void forEachUnsaved(Consumer<Key> save) {
    if (anyUnsaved.getAndSet(false)) {
      try {
        held.entrySet().stream()
            .filter(entry -> entry.getValue().unsaved())
            .map(Map.Entry::getKey)
            .forEach(save);
      } catch (RuntimeException e) {
        anyUnsaved.set(true);
        throw e;
      }
    }
  }
}
