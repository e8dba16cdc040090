package dev.saltmill.service.bulk.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import java.util.BitSet;
import java.util.HashMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the rows that give one subject different hashes, in bounded memory. One pass drops the
 * subjects into slots of a bit each. Further passes compare only the rows that shared a slot.
 *
 * @param slotsPerPass how many shared slots one of those passes looks into
 */
record RepeatedSubjects(
    RowSource source, Function<Row, String> subjects, int slots, int slotsPerPass) {
  private static final long SLOTS_PER_ROW = 64;
  private static final long MOST_SLOTS = 1L << 30;

  private record First(String place, UUID hash) {}

  /** Sized to take about a quarter of the heap at most. */
  static RepeatedSubjects in(RowSource source, long rows, Function<Row, String> subjects) {
    long heap = Runtime.getRuntime().maxMemory();
    long slots = Math.min(SLOTS_PER_ROW * (rows + 1), Math.min(heap / 2, MOST_SLOTS));
    return new RepeatedSubjects(source, subjects, (int) slots, (int) Math.min(heap / 4096, slots));
  }

  /** Reports the place of a subject's first row with that of each later row that differs. */
  void find(BiConsumer<String, String> report) {
    BitSet shared = sharedSlots();
    while (!shared.isEmpty()) {
      var some = new BitSet(slots);
      shared.stream().limit(slotsPerPass).forEach(some::set);
      shared.andNot(some);
      compare(some, report);
    }
  }

  private BitSet sharedSlots() {
    var taken = new BitSet(slots);
    var shared = new BitSet(slots);
    forEachHash(
        (subject, row) -> {
          int slot = slotOf(subject);
          if (taken.get(slot)) {
            shared.set(slot);
          }
          taken.set(slot);
        });
    return shared;
  }

  private void compare(BitSet wanted, BiConsumer<String, String> report) {
    var firsts = new HashMap<UUID, First>();
    forEachHash(
        (subject, row) -> {
          if (wanted.get(slotOf(subject))) {
            UUID hash = hashOf(row);
            First first = firsts.computeIfAbsent(subject, key -> new First(row.place(), hash));
            if (!first.hash().equals(hash)) {
              report.accept(first.place(), row.place());
            }
          }
        });
  }

  /** Gives each row that has an id and a hash, with the fingerprint of its subject. */
  private void forEachHash(BiConsumer<UUID, Row> action) {
    try (Stream<Row> rows = source.rows()) {
      rows.filter(RepeatedSubjects::hasIdAndHash)
          .forEach(row -> action.accept(fingerprint(subjects.apply(row)), row));
    }
  }

  private static boolean hasIdAndHash(Row row) {
    String hash = row.hash().trim();
    return !row.id().isEmpty() && !hash.isEmpty() && !Row.NULLS.contains(hash);
  }

  private int slotOf(UUID subject) {
    return Math.floorMod(subject.getLeastSignificantBits(), slots);
  }

  /** A salt or a cost in another column is part of the hash. */
  private static UUID hashOf(Row row) {
    var options = new TreeMap<>(row.options());
    options.remove(CredentialImport.TENANT);
    return fingerprint(row.hash().trim() + options);
  }

  private static UUID fingerprint(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
  }
}
