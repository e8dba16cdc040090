package dev.saltmill;

import java.util.concurrent.Executor;
import java.util.function.Function;

/** Jobs that do what a test says. Only this package can make a job. */
public final class Jobs {
  private Jobs() {}

  public static <T> Job<T> of(Demand demand, Function<Executor, T> work) {
    return new Job<>(demand, work);
  }
}
