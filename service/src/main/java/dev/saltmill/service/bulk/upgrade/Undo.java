package dev.saltmill.service.bulk.upgrade;

import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Swap;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Puts journalled rows back, unless they have changed since.
 *
 * @param restored in a dry run, the rows that would be
 * @param leftAlone entries whose row has changed since or is outside the condition, or whose write
 *     never happened
 */
record Undo(long restored, long leftAlone) {
  private static final int BATCH_ROWS = 500;

  static Undo run(LiveTable table, Path journalFile, boolean apply) throws IOException {
    if (!Files.exists(journalFile)) {
      throw new NoSuchFileException(journalFile.toString());
    }
    var entries = new AtomicLong();
    var restored = new AtomicLong();
    var anyAsBefore = new AtomicBoolean();
    try (var journal = new Journal(journalFile, table)) {
      var writer = new JournalledWriter(table, journal);
      journal.readBackwards(
          BATCH_ROWS,
          swaps -> {
            List<Swap> back = swaps.stream().map(Swap::reversed).toList();
            entries.addAndGet(back.size());
            restored.addAndGet(
                apply
                    ? writer.restore(back)
                    : back.stream().filter(swap -> table.holds(swap.id(), swap.from())).count());
            if (apply && restored.get() == 0 && !anyAsBefore.get()) {
              anyAsBefore.set(back.stream().anyMatch(swap -> table.holds(swap.id(), swap.to())));
            }
          });
    }
    // One changed row is a new password. If all have changed, something else is likelier.
    if (apply
        && entries.get() > 0
        && restored.get() + table.rowsInUse() == 0
        && !anyAsBefore.get()) {
      throw new CommandException(
          "nothing was restored: no row holds either of the hashes that the journal has for it."
              + " Unless every one of those users has signed in or set a password since, this is"
              + " another database, or a trigger changed what was written."
              + (table.isPartial() ? " Or --where hides the upgraded rows; leave it out." : "")
              + " Keep "
              + journalFile
              + ": its \"from\" fields are the old hashes.");
    }
    return new Undo(restored.get(), entries.get() - restored.get() - table.rowsInUse());
  }
}
