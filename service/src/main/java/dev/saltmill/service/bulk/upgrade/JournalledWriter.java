package dev.saltmill.service.bulk.upgrade;

import dev.saltmill.service.bulk.rows.DamagedRow;
import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Swap;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes to a live table so that no old hash is lost. */
final class JournalledWriter {
  private final LiveTable table;
  private final @Nullable Journal journal;

  JournalledWriter(LiveTable table, @Nullable Journal journal) {
    this.table = table;
    this.journal = journal;
  }

  /** Journals the swaps, applies them, and returns how many took effect. */
  int upgrade(List<Swap> swaps) {
    if (journal != null && !swaps.isEmpty()) {
      journal.record(swaps);
    }
    return swap(swaps, Swap::from);
  }

  /** Applies swaps that lead back to old hashes, and returns how many took effect. */
  int restore(List<Swap> swaps) {
    return swap(swaps, Swap::to);
  }

  private int swap(List<Swap> swaps, Function<Swap, String> oldHash) {
    try {
      return table.swap(swaps);
    } catch (DamagedRow damage) {
      var change = new Swap(damage.swap().id(), oldHash.apply(damage.swap()), damage.found());
      throw new CommandException(
          damage.getMessage()
              + ", then run this command with --undo --apply --journal "
              + record(change));
    }
  }

  /** A run without a journal starts one, since the old hash is now nowhere else. */
  private Path record(Swap damage) {
    if (journal != null) {
      journal.record(List.of(damage));
      return journal.path();
    }
    Path file = Path.of("rescue-" + System.currentTimeMillis() + ".journal").toAbsolutePath();
    try (var rescue = new Journal(file, table)) {
      rescue.record(List.of(damage));
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
