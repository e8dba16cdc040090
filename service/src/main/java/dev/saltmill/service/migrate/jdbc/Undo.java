package dev.saltmill.service.migrate.jdbc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Puts journalled rows back, unless they have changed since.
 *
 * @param restored in a dry run, the rows that would be
 * @param leftAlone entries whose row has changed since, or whose write never happened
 */
public record Undo(long restored, long leftAlone) {
  private static final int BATCH_ROWS = 500;

  public static Undo run(Table table, Path journalFile, boolean apply) throws IOException {
    if (!Files.exists(journalFile)) {
      throw new NoSuchFileException(journalFile.toString());
    }
    var entries = new AtomicLong();
    var restored = new AtomicLong();
    try (var journal = new Journal(journalFile, table)) {
      journal.readBackwards(
          BATCH_ROWS,
          swaps -> {
            List<Swap> back = swaps.stream().map(Swap::reversed).toList();
            entries.addAndGet(back.size());
            restored.addAndGet(
                apply
                    ? table.apply(back)
                    : back.stream().filter(swap -> table.holds(swap.id(), swap.from())).count());
          });
    }
    return new Undo(restored.get(), entries.get() - restored.get() - table.rowsInUse());
  }
}
