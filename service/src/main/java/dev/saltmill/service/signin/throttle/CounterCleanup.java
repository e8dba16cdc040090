package dev.saltmill.service.signin.throttle;

/** Changes many counters at once: all of one subject, or all that have expired. Blocks. */
record CounterCleanup(SqlCounters counters) {
  private static final int SWEEP_ROWS = 1000;

  /**
   * Clears a subject's failures. Its known sources stay known until {@code latestExpiry} at most.
   */
  int clear(String subject, long latestExpiry) {
    return counters.atomically(
        new Key(subject, ""),
        () ->
            counters
                .database()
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
    return counters
            .database()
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
