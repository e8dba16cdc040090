package dev.saltmill.service.database;

import dev.saltmill.service.common.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;

/**
 * Runs one kind of database work off the request threads. Work that has been queued is done even if
 * its caller leaves. While the lane is down it fails at once with {@link DatabaseDown}.
 */
public final class DatabaseLane {
  /** For each caller, so that one cannot keep the others from the database. */
  private static final int MOST_QUEUED = 128;

  private final Scheduler threads;
  private final Function<RuntimeException, RuntimeException> onFailure;
  private final Map<String, Semaphore> places = new ConcurrentHashMap<>();
  private final Set<Sinks.One<?>> unanswered = ConcurrentHashMap.newKeySet();
  private final Map<Thread, Long> startedAt = new ConcurrentHashMap<>();
  private volatile @Nullable DatabaseDown down = new DatabaseDown(DatabaseFault.SILENT.advice());

  /** {@code onFailure} judges what work threw, and returns what its caller is told. */
  DatabaseLane(Scheduler threads, Function<RuntimeException, RuntimeException> onFailure) {
    this.threads = threads;
    this.onFailure = onFailure;
  }

  /** Runs work for a new request, unless its caller has too much waiting. */
  public <T> Mono<T> call(String caller, Supplier<T> work) {
    Semaphore free = places.computeIfAbsent(caller, name -> new Semaphore(MOST_QUEUED));
    return Mono.defer(
        () -> {
          refuseIfDown();
          if (!free.tryAcquire()) {
            throw new Refusal(Refusal.Code.OVERLOADED, "the database is behind; try again shortly");
          }
          return start(work, free::release);
        });
  }

  /** Runs work that completes a request already accepted, however long the queue is. */
  public <T> Mono<T> finish(Supplier<T> work) {
    return Mono.defer(() -> start(work, () -> {}));
  }

  public boolean isUp() {
    return down == null;
  }

  public void refuseIfDown() {
    DatabaseDown cause = down;
    if (cause != null) {
      throw cause;
    }
  }

  private <T> Mono<T> start(Supplier<T> work, Runnable whenDone) {
    Sinks.One<T> answer = Sinks.one();
    // Listed before the test, so that either the test or the watch sees a lane that has stuck.
    unanswered.add(answer);
    DatabaseDown cause = down;
    Mono<T> result =
        cause != null
            ? Mono.error(cause)
            : Mono.fromSupplier(() -> attempt(work)).subscribeOn(threads);
    result
        .doOnTerminate(whenDone)
        .doOnTerminate(() -> unanswered.remove(answer))
        .subscribe(answer::tryEmitValue, answer::tryEmitError);
    return answer.asMono();
  }

  private <T> T attempt(Supplier<T> work) {
    refuseIfDown();
    startedAt.put(Thread.currentThread(), System.nanoTime());
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw onFailure.apply(e);
    } finally {
      startedAt.remove(Thread.currentThread());
    }
  }

  /** Takes the lane down for this reason, or with null, brings it up. */
  void setDown(@Nullable DatabaseDown cause) {
    down = cause;
  }

  boolean hasWorkOlderThan(Duration age) {
    long now = System.nanoTime();
    return startedAt.values().stream().anyMatch(start -> now - start > age.toNanos());
  }

  /** A thread in a system call cannot be interrupted, so those who wait for it are answered. */
  void giveUp(DatabaseDown cause) {
    unanswered.forEach(answer -> answer.tryEmitError(cause));
  }
}
