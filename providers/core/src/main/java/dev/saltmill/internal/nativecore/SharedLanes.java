package dev.saltmill.internal.nativecore;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the lanes of one slice on the calling thread and on whatever spare cores turn up.
 *
 * <p>A helper takes one lane and then offers itself again, so its owner can reclaim it after every
 * segment. One that starts late finds no lane left and touches nothing, which is what makes it safe
 * to reuse the memory as soon as {@link #run} returns.
 */
final class SharedLanes {
  private final int lanes;
  private final IntConsumer segment;
  private final Executor spareCores;
  private final AtomicInteger nextLane = new AtomicInteger();
  private final Semaphore finished = new Semaphore(0);
  private volatile @Nullable Throwable failure;

  private SharedLanes(int lanes, IntConsumer segment, Executor spareCores) {
    this.lanes = lanes;
    this.segment = segment;
    this.spareCores = spareCores;
  }

  static void run(int lanes, IntConsumer segment, Executor spareCores) {
    new SharedLanes(lanes, segment, spareCores).runAll();
  }

  private void runAll() {
    int helpers = Math.min(lanes, Runtime.getRuntime().availableProcessors()) - 1;
    for (int i = 0; i < helpers; i++) {
      askForHelp();
    }
    for (int lane = nextLane.getAndIncrement(); lane < lanes; lane = nextLane.getAndIncrement()) {
      runLane(lane);
    }
    finished.acquireUninterruptibly(lanes);
    if (failure != null) {
      throw new IllegalStateException("a lane failed", failure);
    }
  }

  private void askForHelp() {
    try {
      spareCores.execute(this::help);
    } catch (RejectedExecutionException e) {
      // No spare core: the calling thread does the lane.
    }
  }

  private void help() {
    int lane = nextLane.getAndIncrement();
    if (lane < lanes) {
      runLane(lane);
      askForHelp();
    }
  }

  private void runLane(int lane) {
    try {
      segment.accept(lane);
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      finished.release();
    }
  }
}
