package dev.saltmill.service.database;

import dev.saltmill.service.problem.Refusal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.transaction.TransactionException;

/**
 * The threads for one kind of database work. After a failure it refuses at once, without waiting
 * for another time-out, until its probe succeeds.
 */
final class DatabaseLane implements AutoCloseable {
  static final String DOWN = "database_unavailable";

  private static final Logger LOG = LoggerFactory.getLogger(DatabaseLane.class);

  /** For each caller, so that one cannot keep the others from the database. */
  private static final int MOST_QUEUED = 128;

  /** Longer than the drivers' own time-outs, which do not cover a disk that hangs. */
  private static final Duration LONGEST_WORK = Duration.ofSeconds(3);

  private static final long PROBE_MILLIS = 500;

  /** PostgreSQL's state for a character that its encoding lacks. */
  private static final String UNTRANSLATABLE = "22P05";

  private final String kind;
  private final StateDatabase database;
  private final Runnable probe;
  private final ExecutorService threads;

  /** Two threads, because the probe may hang too. */
  private final ScheduledExecutorService watchers;

  private final AtomicBoolean up = new AtomicBoolean();
  private final Map<String, Semaphore> places = new ConcurrentHashMap<>();
  private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();
  private final Map<Thread, Long> startedAt = new ConcurrentHashMap<>();
  private volatile String advice = Trouble.SILENT.advice();

  /**
   * Starts as down.
   *
   * @param kind "reads" or "writes", for the log
   * @param probe throws unless such work would succeed
   */
  DatabaseLane(String kind, StateDatabase database, int threadCount, Runnable probe) {
    this.kind = kind;
    this.database = database;
    this.probe = probe;
    this.threads =
        Executors.newFixedThreadPool(
            threadCount, new CustomizableThreadFactory("saltmill-" + kind + "-"));
    this.watchers =
        Executors.newScheduledThreadPool(
            2, new CustomizableThreadFactory("saltmill-" + kind + "-watch-"));
  }

  /** Probes for the first time, and from then on whenever it is down. */
  @SuppressWarnings("FutureReturnValueIgnored") // The tasks never fail, and end with the executor.
  CompletableFuture<Void> open() {
    watchers.scheduleWithFixedDelay(
        this::giveUpIfStuck, PROBE_MILLIS, PROBE_MILLIS, TimeUnit.MILLISECONDS);
    return CompletableFuture.runAsync(this::check, watchers)
        .whenComplete(
            (done, failure) ->
                watchers.scheduleWithFixedDelay(
                    this::recover, PROBE_MILLIS, PROBE_MILLIS, TimeUnit.MILLISECONDS));
  }

  boolean isUp() {
    return up.get();
  }

  /** Runs work for a new request, or fails if the lane is down or the caller is far behind. */
  <T> CompletableFuture<T> submit(String caller, Supplier<T> work) {
    Semaphore free = places.computeIfAbsent(caller, name -> new Semaphore(MOST_QUEUED));
    return free.tryAcquire()
        ? finish(work).whenComplete((result, failure) -> free.release())
        : CompletableFuture.failedFuture(
            new Refusal(
                HttpStatus.SERVICE_UNAVAILABLE,
                "overloaded",
                "the database is behind; try again shortly"));
  }

  /** Runs work however long the queue is. Work that was given up on may still take effect. */
  @SuppressWarnings("CollectionUndefinedEquality") // Each answer equals only itself.
  <T> CompletableFuture<T> finish(Supplier<T> work) {
    var answer = new CompletableFuture<T>();
    // Listed before the test, so that either the test or the watcher sees a lane that has stuck.
    unanswered.add(answer);
    if (isUp()) {
      answer.completeAsync(() -> attempt(work), threads);
    } else {
      answer.completeExceptionally(down());
    }
    return answer.whenComplete((result, failure) -> unanswered.remove(answer));
  }

  Refusal down() {
    return new Refusal(HttpStatus.SERVICE_UNAVAILABLE, DOWN, advice + ", and try again");
  }

  private <T> T attempt(Supplier<T> work) {
    if (!isUp()) {
      throw down();
    }
    startedAt.put(Thread.currentThread(), System.nanoTime());
    try {
      return work.get();
    } catch (DataAccessException | TransactionException e) {
      if (isBadValue(e)) {
        throw Refusal.badRequest(
            "the database cannot store a character of this subject; use one whose encoding is"
                + " UTF8");
      }
      fail(adviceFor(e), database.explain(e));
      throw down();
    } finally {
      startedAt.remove(Thread.currentThread());
    }
  }

  /** What one user typed must not count as an outage for everybody. */
  private static boolean isBadValue(RuntimeException failure) {
    return failure.getCause() instanceof SQLException e && UNTRANSLATABLE.equals(e.getSQLState());
  }

  private static String adviceFor(RuntimeException failure) {
    return Trouble.of(failure)
        .map(Trouble::advice)
        .orElse("the database refuses a statement; correct what the server's log names");
  }

  private void fail(String newAdvice, String cause) {
    advice = newAdvice;
    if (up.getAndSet(false)) {
      LOG.warn("The database's {} have failed ({})", kind, cause);
    }
  }

  /** A thread in a system call cannot be interrupted, so those who wait for it are answered. */
  private void giveUpIfStuck() {
    if (isStuck()) {
      fail(Trouble.SILENT.advice(), "no answer in " + LONGEST_WORK.toSeconds() + " s");
      unanswered.forEach(answer -> answer.completeExceptionally(down()));
    }
  }

  private boolean isStuck() {
    long now = System.nanoTime();
    return startedAt.values().stream().anyMatch(start -> now - start > LONGEST_WORK.toNanos());
  }

  private void check() {
    try {
      probe.run();
      up.set(true);
    } catch (RuntimeException e) {
      advice = Trouble.of(e).map(Trouble::advice).orElse(advice);
      throw e;
    }
  }

  private void recover() {
    try {
      if (!isUp() && !isStuck()) {
        check();
        LOG.info("The database is back for {}", kind);
      }
    } catch (RuntimeException e) {
      LOG.debug("The database's {} still fail ({})", kind, database.explain(e));
    }
  }

  @Override
  public void close() {
    watchers.shutdownNow();
    threads.shutdown();
    try {
      // Refunds for callers who left during the drain may still be queued.
      threads.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
