package dev.saltmill.service.admission;

import java.util.Optional;

/**
 * The order among waiting hashes: sign-ins first, a guaranteed share for new hashes, and spare work
 * only when nothing else waits. Within each kind, callers take fair turns.
 *
 * @param <T> the hashes' payload
 */
final class WaitingRoom<T> {
  /** While both wait, sign-ins get this many parts of the machine and new hashes get one. */
  private static final int SIGN_IN_PARTS = 4;

  private final FairQueue<T> signIns = new FairQueue<>();
  private final FairQueue<T> newHashes = new FairQueue<>();
  private final FairQueue<T> spare = new FairQueue<>();

  /** The weight of sign-ins that must be served before the next new hash, if both are waiting. */
  private long owedToSignIns;

  void add(QueuedHash<T> hash) {
    queueOf(hash.priority).add(hash);
  }

  Optional<QueuedHash<T>> peek() {
    Optional<QueuedHash<T>> urgent =
        owedToSignIns >= 0
            ? signIns.peek().or(newHashes::peek)
            : newHashes.peek().or(signIns::peek);
    return urgent.or(spare::peek);
  }

  void serve(QueuedHash<T> hash) {
    queueOf(hash.priority).serve(hash);
    if (hash.priority == Priority.NEW_HASH) {
      owedToSignIns = signIns.size() == 0 ? 0 : owedToSignIns + SIGN_IN_PARTS * hash.weight;
    } else if (hash.priority == Priority.SIGN_IN) {
      owedToSignIns -= hash.weight;
      // A share that nobody claimed is not saved up.
      owedToSignIns = newHashes.size() == 0 ? Math.max(0, owedToSignIns) : owedToSignIns;
    }
  }

  boolean remove(QueuedHash<T> hash) {
    return queueOf(hash.priority).remove(hash);
  }

  /** The weight that would be served before a new hash. */
  long weightAheadOf(String caller, Priority priority) {
    long ahead = queueOf(priority).weightAheadOf(caller);
    return ahead
        + switch (priority) {
          case SIGN_IN -> Math.min(newHashes.weight(), ahead / SIGN_IN_PARTS);
          case NEW_HASH ->
              Math.min(signIns.weight(), ahead * SIGN_IN_PARTS + Math.max(0, owedToSignIns));
          case UPGRADE, REHASH, BENCHMARK -> urgentWeight();
        };
  }

  long urgentWeight() {
    return signIns.weight() + newHashes.weight();
  }

  int size() {
    return signIns.size() + newHashes.size() + spare.size();
  }

  private FairQueue<T> queueOf(Priority priority) {
    return switch (priority) {
      case SIGN_IN -> signIns;
      case NEW_HASH -> newHashes;
      case UPGRADE, REHASH, BENCHMARK -> spare;
    };
  }
}
