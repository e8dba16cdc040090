package dev.saltmill.service.signin.throttle;

import dev.saltmill.service.database.Transactions;
import java.util.Optional;
import java.util.function.Supplier;

/** The counters that replicas share. */
record SqlCounters(Transactions database) implements Counters {
  private static final int SUBJECT_LOCKS = 0x53_4d_00_01;
  private static final int SOURCE_LOCKS = 0x53_4d_00_02;
  private static final int SWEEP_ROWS = 1000;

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

  /**
   * Clears a subject's failures. Its known sources stay known until {@code latestExpiry} at most.
   */
  int clear(String subject, long latestExpiry) {
    return atomically(
        new Key(subject, ""),
        () ->
            database
                .jdbc()
                .sql(
                    """
                    UPDATE saltmill_throttles SET failures = 0, lock_mark = 0,
                      expires_at = CASE WHEN expires_at > :latest THEN :latest ELSE expires_at END
                    WHERE subject = :subject
                    """)
                .param("latest", latestExpiry)
                .param("subject", subject)
                .update());
  }

  /** Deletes some expired counters, and returns whether there may be more. */
  boolean sweep(long now) {
    // The outer test is repeated in case a counter was renewed while this waited for its row.
    return database
            .jdbc()
            .sql(
                """
                DELETE FROM saltmill_throttles WHERE expires_at <= :now AND (subject, source) IN
                  (SELECT subject, source FROM saltmill_throttles WHERE expires_at <= :now LIMIT :rows)
                """)
            .param("now", now)
            .param("rows", SWEEP_ROWS)
            .update()
        == SWEEP_ROWS;
  }
}
