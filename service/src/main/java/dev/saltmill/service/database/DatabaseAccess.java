package dev.saltmill.service.database;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import reactor.core.Exceptions;

/**
 * The server's threads for database work. Reads have threads and connections of their own, so that
 * stored credentials still sign in while a disk is full or writes hang.
 */
public final class DatabaseAccess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseAccess.class);

  /** A migration that takes longer goes on in the background. */
  private static final Duration LONGEST_START = Duration.ofSeconds(20);

  private final StateDatabase database;
  private final LaneWatch writes;
  private final LaneWatch reads;
  private final ScheduledExecutorService upkeep =
      Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("saltmill-upkeep-"));
  private volatile boolean migrated;

  /** Starts even while the database is in trouble, since calls without a subject do not need it. */
  public DatabaseAccess(StateDatabase database) {
    this.database = database;
    this.writes = new LaneWatch("writes", database, database.writers(), this::checkWrites);
    this.reads = new LaneWatch("reads", database, StateDatabase.READERS, this::checkReads);
    try {
      writes.open().timeout(LONGEST_START).block();
    } catch (RuntimeException e) {
      if (!(Exceptions.unwrap(e) instanceof TimeoutException) && DatabaseFault.of(e).isEmpty()) {
        close();
        throw new IllegalArgumentException(
            "cannot open the database ("
                + database.explain(e)
                + "); check SALTMILL_DATA_DIR or SPRING_DATASOURCE_URL, _USERNAME and _PASSWORD");
      }
      LOG.warn("Starting without the database ({})", database.explain(e));
    }
    // Whatever stops reads has been reported for the writes.
    reads.open().timeout(LONGEST_START).onErrorComplete().block();
  }

  private void checkWrites() {
    if (!migrated) {
      database.migrate();
      migrated = true;
    }
    database.checkWritable();
    // What stopped the writes may have cut the readers' connections without their noticing.
    reads.check();
  }

  private void checkReads() {
    if (!migrated) {
      throw new IllegalStateException("its tables have not been checked yet");
    }
    database.checkReadable();
  }

  public DatabaseLane writes() {
    return writes.lane();
  }

  /** For work that uses only {@link StateDatabase#reader}. */
  public DatabaseLane reads() {
    return reads.lane();
  }

  /** Repeats a chore in the background. One that fails is tried again next time. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task never fails, and ends with the executor.
  public void every(Duration period, Runnable chore) {
    Runnable guarded =
        () -> {
          try {
            chore.run();
          } catch (RuntimeException e) {
            LOG.debug("A database chore failed ({})", database.explain(e));
          }
        };
    upkeep.scheduleWithFixedDelay(
        guarded, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    upkeep.shutdownNow();
    reads.close();
    writes.close();
  }
}
