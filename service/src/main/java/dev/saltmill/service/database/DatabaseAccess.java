package dev.saltmill.service.database;

import static java.util.Objects.requireNonNull;

import dev.saltmill.service.problem.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import reactor.core.publisher.Mono;

/**
 * Runs database work off the request threads. Reads have threads and connections of their own, so
 * that stored credentials still sign in while a disk is full or writes hang.
 */
public final class DatabaseAccess implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseAccess.class);

  /** A migration that takes longer goes on in the background. */
  private static final Duration LONGEST_START = Duration.ofSeconds(20);

  private final StateDatabase database;
  private final DatabaseLane writes;
  private final DatabaseLane reads;
  private final ScheduledExecutorService upkeep =
      Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("saltmill-upkeep-"));
  private volatile boolean migrated;

  /** Starts even while the database is in trouble, since calls without a subject do not need it. */
  public DatabaseAccess(StateDatabase database) {
    this.database = database;
    this.writes = new DatabaseLane("writes", database, database.writers(), this::checkWrites);
    this.reads = new DatabaseLane("reads", database, StateDatabase.READERS, this::checkReads);
    open(writes);
    open(reads);
  }

  private void open(DatabaseLane lane) {
    try {
      lane.open().copy().orTimeout(LONGEST_START.toSeconds(), TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      if (lane == reads && !migrated) {
        return;
      }
      if (!(e.getCause() instanceof TimeoutException) && Trouble.of(e).isEmpty()) {
        close();
        throw new IllegalArgumentException(
            "cannot open the database ("
                + database.explain(e)
                + "); check SALTMILL_DATA_DIR or SPRING_DATASOURCE_URL, _USERNAME and _PASSWORD");
      }
      LOG.warn(
          "Starting without the database ({})", database.explain(requireNonNull(e.getCause())));
    }
  }

  private void checkWrites() {
    if (!migrated) {
      database.migrate();
      migrated = true;
    }
    database.checkWritable();
  }

  private void checkReads() {
    if (!migrated) {
      throw new IllegalStateException("its tables have not been checked yet");
    }
    database.checkReadable();
  }

  /** Whether it takes writes. */
  public boolean isUp() {
    return writes.isUp();
  }

  public boolean isReadable() {
    return reads.isUp();
  }

  /** Runs work for a new request, or fails with a 503 if the database is down or far behind. */
  public <T> CompletableFuture<T> submit(String caller, Supplier<T> work) {
    return writes.submit(caller, work);
  }

  /** Runs work that completes a request already accepted, however long the queue is. */
  public <T> CompletableFuture<T> finish(Supplier<T> work) {
    return writes.finish(work);
  }

  /** As {@link #submit}. Work that has been queued is done even if its caller leaves. */
  public <T> Mono<T> call(String caller, Supplier<T> work) {
    return Mono.fromFuture(() -> submit(caller, work), true);
  }

  /** As {@link #call}, for work that uses only {@link StateDatabase#reader}. */
  public <T> Mono<T> read(String caller, Supplier<T> work) {
    return Mono.fromFuture(() -> reads.submit(caller, work), true);
  }

  /** As {@link #call}, for work with no result. */
  public Mono<Void> run(String caller, Runnable work) {
    return call(
            caller,
            () -> {
              work.run();
              return true;
            })
        .then();
  }

  /** Spares a hash whose result could not be stored. */
  public void refuseIfDown() {
    if (!isUp()) {
      throw writes.down();
    }
  }

  /** Whether a failure of this class's methods means that the database is down. */
  public static boolean isDown(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause instanceof Refusal refusal && refusal.problem().code().equals(DatabaseLane.DOWN);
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
