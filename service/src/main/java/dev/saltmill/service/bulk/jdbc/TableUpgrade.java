package dev.saltmill.service.bulk.jdbc;

import dev.saltmill.service.bulk.rows.ParallelHasher;
import dev.saltmill.service.bulk.rows.Progress;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowPlanner;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Upgrades a live table by compare-and-swap. A rerun carries on, since done rows need no change.
 */
public final class TableUpgrade {
  private final Table table;
  private final RowPlanner importer;
  private final ParallelHasher mill;
  private final @Nullable Journal journal;
  private final Progress progress;
  private long written;
  private long skipped;

  public TableUpgrade(
      Table table,
      RowPlanner importer,
      ParallelHasher mill,
      @Nullable Journal journal,
      long expected) {
    this.table = table;
    this.importer = importer;
    this.mill = mill;
    this.journal = journal;
    this.progress = new Progress(expected);
  }

  /**
   * Upgrades a shard's rows, and returns whether the test row is still to do.
   *
   * @param testRow is upgraded only when no other row of any shard is left, because reruns and
   *     other shards need its old hash to check their options.
   */
  public boolean run(Shard shard, Optional<Row> testRow) {
    Predicate<Row> other = row -> testRow.filter(test -> test.id().equals(row.id())).isEmpty();
    upgrade(table.rows().filter(shard::holds).filter(other));
    if (testRow.filter(this::needsUpgrade).isEmpty()) {
      return false;
    }
    boolean othersLeft = table.rows().filter(other).anyMatch(this::needsUpgrade);
    if (!othersLeft) {
      upgrade(testRow.flatMap(row -> table.find(row.id())).stream());
    }
    return othersLeft;
  }

  public long written() {
    return written;
  }

  /** Rows that changed between being read and being written, or that stayed locked. */
  public long skipped() {
    return skipped;
  }

  private boolean needsUpgrade(Row row) {
    return importer.examine(row).change().isPresent();
  }

  private void upgrade(Stream<Row> rows) {
    mill.run(rows.iterator(), row -> importer.examine(row).change(), this::write);
  }

  private void write(List<ParallelHasher.Done<Row>> batch) {
    List<Swap> wanted =
        batch.stream()
            .flatMap(
                done ->
                    Stream.ofNullable(done.hash())
                        .map(hash -> new Swap(done.item().id(), done.item().hash(), hash)))
            .toList();
    // A longer hash than any that the survey saw may have been stored since.
    List<Swap> swaps = wanted.stream().filter(swap -> table.canHold(swap.to().length())).toList();
    if (journal != null && !swaps.isEmpty()) {
      journal.record(swaps);
    }
    int applied = table.apply(swaps, journal);
    written += applied;
    skipped += wanted.size() - applied;
    progress.add(wanted.size());
  }
}
