package dev.saltmill.service.admission;

import dev.saltmill.Demand;

/**
 * One admitted hash. Times are nanoseconds on the scheduler's clock.
 *
 * @param <T> what the scheduler's user attaches to it
 */
final class QueuedHash<T> {
  final T payload;
  final String caller;
  final Priority priority;
  final Demand demand;
  final long deadline;

  /** How much longer the hashes behind it wait because of it. */
  final long weight;

  long started;

  QueuedHash(
      T payload, String caller, Priority priority, Demand demand, long deadline, long weight) {
    this.payload = payload;
    this.caller = caller;
    this.priority = priority;
    this.demand = demand;
    this.deadline = deadline;
    this.weight = weight;
  }
}
