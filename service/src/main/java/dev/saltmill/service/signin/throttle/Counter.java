package dev.saltmill.service.signin.throttle;

/**
 * The failures under one key. Times are milliseconds since 1970.
 *
 * @param since a subject's last failure, or the moment from which a source is recovering
 * @param pending attempts that have been debited and whose outcome is not known yet
 * @param pendingUntil when they count as failures, because their replica must have died
 * @param lockMark see {@link HashMark}
 */
record Counter(
    int failures, long since, int pending, long pendingUntil, int lockMark, long expiresAt) {
  static final Counter NONE = new Counter(0, 0, 0, 0, 0, 0);

  Counter withFailures(int count, long time) {
    return new Counter(count, time, pending, pendingUntil, lockMark, expiresAt);
  }

  Counter withPending(int count, long until) {
    return new Counter(failures, since, count, until, lockMark, expiresAt);
  }

  Counter withLockMark(int mark) {
    return new Counter(failures, since, pending, pendingUntil, mark, expiresAt);
  }

  Counter expiringAt(long time) {
    return new Counter(failures, since, pending, pendingUntil, lockMark, time);
  }
}
