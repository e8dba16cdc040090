package dev.saltmill.service.admission;

import com.sun.management.OperatingSystemMXBean;
import dev.saltmill.service.settings.Settings;
import java.lang.management.ManagementFactory;

/** How much of this machine, or of its container, there is for hashing. */
public record Machine(Settings settings) {
  /** For the JVM's own memory outside the heap: code, classes, threads and network buffers. */
  private static final long OVERHEAD_BYTES = 256 << 20;

  private static final long TOKEN_PROCESS_BYTES = 64 << 20;

  public int workers() {
    return settings.workers() != null
        ? settings.workers()
        : (int) Math.min(Runtime.getRuntime().availableProcessors(), Cgroup.OURS.cores());
  }

  /**
   * Memory for hashing outside the heap: unless set, the container's limit less heap and overhead.
   */
  public long nativeBytes() {
    long bytes;
    if (settings.memoryBudget() != null) {
      bytes = settings.memoryBudget().toBytes();
    } else {
      var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
      long limit = Math.min(system.getTotalMemorySize(), Cgroup.OURS.memoryBytes());
      bytes =
          limit
              - Runtime.getRuntime().maxMemory()
              - OVERHEAD_BYTES
              - (settings.pepper().usesToken() ? TOKEN_PROCESS_BYTES : 0);
    }
    if (bytes < 1 << 20) {
      throw new IllegalArgumentException(
          "no memory is left for hashing beside the heap; lower -Xmx, add memory, or set"
              + " SALTMILL_MEMORY_BUDGET");
    }
    return bytes;
  }

  /** Memory for the hashes that Java engines serve. The rest of the heap is for requests. */
  public long heapBytes() {
    return Runtime.getRuntime().maxMemory() / 2;
  }
}
