package dev.saltmill.service.throttle;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Lets the attempts on one key ask for their debit one after another. While the allowance is taken,
 * only the first in line polls the database, however many wait.
 */
final class Turns {
  private static final int LONGEST_LINE = 200;

  private static final class Line {
    private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
    private int length;
  }

  private final Map<Key, Line> lines = new HashMap<>();

  /** Runs {@code step} when the earlier ones have ended; nothing if the line is full. */
  synchronized <T> Optional<CompletableFuture<T>> take(
      Key key, Supplier<CompletableFuture<T>> step) {
    Line line = lines.computeIfAbsent(key, unused -> new Line());
    if (line.length == LONGEST_LINE) {
      return Optional.empty();
    }
    line.length++;
    CompletableFuture<T> turn =
        line.last.handle((result, failure) -> true).thenCompose(ready -> step.get());
    line.last = turn;
    return Optional.of(turn.whenComplete((result, failure) -> leave(key, line)));
  }

  private synchronized void leave(Key key, Line line) {
    if (--line.length == 0) {
      lines.remove(key);
    }
  }
}
