package dev.saltmill.service.tuning.bench;

import dev.saltmill.service.tuning.attack.AttackEstimate;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A study and its results so far.
 *
 * @param cells how many rows it will have when done
 */
@Schema(name = "Benchmark")
public record Study(
    @Nullable String id,
    State state,
    Instant startedAt,
    int cells,
    int repeats,
    Machine machine,
    List<Row> rows) {
  public enum State {
    RUNNING,
    DONE,
    CANCELLED,
    FAILED,
    /** Its replica stopped. */
    INTERRUPTED
  }

  public record Machine(int cores, int workers, String os, String java) {
    static Machine here(int workers) {
      return new Machine(
          Runtime.getRuntime().availableProcessors(),
          workers,
          System.getProperty("os.name") + " " + System.getProperty("os.arch"),
          System.getProperty("java.version"));
    }
  }

  /** One profile, with a result or the reason for none. */
  @Schema(name = "BenchmarkRow")
  public record Row(
      String profile,
      String scheme,
      Map<String, Long> parameters,
      @Nullable String error,
      @Nullable Result result,
      List<AttackEstimate> attack) {}

  @Schema(name = "BenchmarkResult")
  public record Result(
      String kernel,
      @Schema(description = "Of one hash alone, whose lanes may use idle workers.")
          double medianMillis,
      double minMillis,
      double maxMillis,
      @Schema(description = "Over all its threads.") double cpuMillis,
      @Schema(description = "Its working memory.") long memoryBytes,
      @Schema(description = "What it allocated on the Java heap.") long allocatedBytes,
      int concurrency,
      @Schema(description = "With concurrency hashes at once.") double perSecond) {}

  Study with(Row row) {
    return new Study(
        id,
        state,
        startedAt,
        cells,
        repeats,
        machine,
        Stream.concat(rows.stream(), Stream.of(row)).toList());
  }

  Study in(State other) {
    return new Study(id, other, startedAt, cells, repeats, machine, rows);
  }
}
