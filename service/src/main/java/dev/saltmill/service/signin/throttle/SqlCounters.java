package dev.saltmill.service.signin.throttle;

import dev.saltmill.service.database.Transactions;
import java.util.Optional;
import java.util.function.Supplier;

/** The counters that replicas share. */
record SqlCounters(Transactions database) implements Counters {
  private static final int SUBJECT_LOCKS = 0x53_4d_00_01;
  private static final int SOURCE_LOCKS = 0x53_4d_00_02;

  /**
   * Runs a step that has the key's subject and source to itself. Locks go in one order: no
   * deadlock.
   */
  <T> T atomically(Key key, Supplier<T> step) {
    return database.run(
        () -> {
          if (!key.subject().isEmpty()) {
            database.lock(SUBJECT_LOCKS, key.subject());
          }
          if (!key.source().isEmpty()) {
            database.lock(SOURCE_LOCKS, key.source());
          }
          return step.get();
        });
  }

  @Override
  public Optional<Counter> get(Key key) {
    return database
        .jdbc()
        .sql(
            "SELECT failures, since, pending, pending_until, lock_mark, expires_at FROM"
                + " saltmill_throttles WHERE subject = ? AND source = ?")
        .params(key.subject(), key.source())
        .query(
            (row, number) ->
                new Counter(
                    row.getInt(1),
                    row.getLong(2),
                    row.getInt(3),
                    row.getLong(4),
                    row.getInt(5),
                    row.getLong(6)))
        .optional();
  }

  @Override
  public void put(Key key, Counter counter) {
    database
        .jdbc()
        .sql(
            """
            INSERT INTO saltmill_throttles
              (subject, source, failures, since, pending, pending_until, lock_mark, expires_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (subject, source) DO UPDATE SET
              failures = excluded.failures, since = excluded.since, pending = excluded.pending,
              pending_until = excluded.pending_until, lock_mark = excluded.lock_mark,
              expires_at = excluded.expires_at
            """)
        .params(
            key.subject(),
            key.source(),
            counter.failures(),
            counter.since(),
            counter.pending(),
            counter.pendingUntil(),
            counter.lockMark(),
            counter.expiresAt())
        .update();
  }

  @Override
  public void remove(Key key) {
    database
        .jdbc()
        .sql("DELETE FROM saltmill_throttles WHERE subject = ? AND source = ?")
        .params(key.subject(), key.source())
        .update();
  }

  @Override
  public boolean hasKnownSource(String subject, long now) {
    return database
        .jdbc()
        .sql(
            "SELECT 1 FROM saltmill_throttles WHERE subject = ? AND source NOT IN ('', ?) AND"
                + " expires_at > ? LIMIT 1")
        .params(subject, Key.EVERY_SOURCE, now)
        .query(Integer.class)
        .optional()
        .isPresent();
  }
}
