package dev.saltmill.service.bulk.plan;

import dev.saltmill.Inspection;
import dev.saltmill.pepper.KeyIds;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A table's rows by pepper. It goes by the text alone: a row that is over this machine's limits may
 * work on a server, and still needs its key.
 */
public final class PepperCount {
  /** A damaged table could name another key in every row. */
  private static final int MOST_KEYS = 1000;

  private final SortedMap<String, Long> byKey = new TreeMap<>(KeyIds.ORDER);
  private long unpeppered;
  private long unbound;

  void add(String hash) {
    Inspection.PepperLayer pepper = Inspection.PepperLayer.of(hash).orElse(null);
    if (pepper == null) {
      unpeppered++;
      return;
    }
    byKey.merge(
        byKey.size() < MOST_KEYS || byKey.containsKey(pepper.key()) ? pepper.key() : "others",
        1L,
        Long::sum);
    unbound += pepper.context() ? 0 : 1;
  }

  /** Oldest key first. */
  public SortedMap<String, Long> byKey() {
    return byKey;
  }

  public long unpeppered() {
    return unpeppered;
  }

  /** Peppered without a context. */
  public long unbound() {
    return unbound;
  }
}
