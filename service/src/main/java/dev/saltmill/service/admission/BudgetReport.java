package dev.saltmill.service.admission;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;

/** Capacity and its use on this replica. */
public record BudgetReport(
    int workers,
    int running,
    int waiting,
    long maxWaitMillis,
    Bytes nativeMemory,
    Bytes heapMemory,
    @Schema(description = "From 0 to 1, averaged over the last few seconds.") double utilization,
    @Schema(description = "For each profile, as if every verify were on it.")
        Map<String, Rates> profiles) {

  /** Memory for hashing, and how much the running hashes hold. */
  public record Bytes(long budgetBytes, long usedBytes) {}

  /** In verifies a second, at the pace of the hashes that ran last. */
  public record Rates(double capacityPerSecond, double usedPerSecond, double headroomPerSecond) {
    static Rates of(double capacity, double utilization) {
      return new Rates(
          round(capacity), round(capacity * utilization), round(capacity * (1 - utilization)));
    }
  }

  static double round(double value) {
    return (double) Math.round(100 * value) / 100;
  }
}
