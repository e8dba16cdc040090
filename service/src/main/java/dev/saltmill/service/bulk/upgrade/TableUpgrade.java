package dev.saltmill.service.bulk.upgrade;

import dev.saltmill.service.bulk.hashing.ParallelHasher;
import dev.saltmill.service.bulk.hashing.Progress;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Swap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Upgrades a live table by compare-and-swap. A rerun carries on, since done rows need no change.
 */
final class TableUpgrade {
  private final LiveTable table;
  private final RowPlanner planner;
  private final ParallelHasher hasher;
  private final JournalledWriter writer;
  private final Progress progress;
  private long written;
  private long skipped;

  TableUpgrade(
      LiveTable table,
      RowPlanner planner,
      ParallelHasher hasher,
      @Nullable Journal journal,
      Progress progress) {
    this.table = table;
    this.planner = planner;
    this.hasher = hasher;
    this.writer = new JournalledWriter(table, journal);
    this.progress = progress;
  }

  /**
   * Upgrades a shard's rows, and returns whether the test row is still to do.
   *
   * @param testRow is upgraded only when no other row of any shard is left, because reruns and
   *     other shards need its old hash to check their options.
   */
  boolean run(Shard shard, Optional<Row> testRow) {
    Predicate<Row> other = row -> testRow.filter(test -> test.id().equals(row.id())).isEmpty();
    upgrade(table.rows().filter(shard::holds).filter(other));
    if (testRow.filter(this::needsUpgrade).isEmpty()) {
      return false;
    }
    boolean othersLeft;
    try (Stream<Row> rows = table.rows()) {
      othersLeft = rows.filter(other).anyMatch(this::needsUpgrade);
    }
    if (!othersLeft) {
      upgrade(testRow.flatMap(row -> table.find(row.id())).stream());
    }
    return othersLeft;
  }

  long written() {
    return written;
  }

  /** Rows that changed between being read and being written, or that stayed locked. */
  long skipped() {
    return skipped;
  }

  private boolean needsUpgrade(Row row) {
    return planner.examine(row).change().isPresent();
  }

  private void upgrade(Stream<Row> rows) {
    try (rows) {
      hasher.run(rows.iterator(), row -> planner.examine(row).change(), this::write);
    }
  }

  private void write(List<ParallelHasher.Hashed<Row>> batch) {
    List<Swap> wanted =
        batch.stream()
            .flatMap(
                hashed ->
                    Stream.ofNullable(hashed.hash())
                        .map(hash -> new Swap(hashed.item().id(), hashed.item().hash(), hash)))
            .toList();
    // A longer hash than any that the survey saw may have been stored since.
    int width = table.hashField().width();
    int applied =
        writer.upgrade(wanted.stream().filter(swap -> swap.to().length() <= width).toList());
    written += applied;
    skipped += wanted.size() - applied;
    progress.add(wanted.size());
  }
}
