package dev.saltmill.service.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files are laid out and spelled as the kernel's cgroup documents give them. */
class CgroupTest {
  @TempDir Path root;

  private Cgroup cgroup(String membership, String... namesAndContents) throws IOException {
    Files.writeString(
        Files.createDirectories(root.resolve("proc/self")).resolve("cgroup"), membership + "\n");
    for (int i = 0; i < namesAndContents.length; i += 2) {
      Path file = root.resolve("sys/fs/cgroup/" + namesAndContents[i]);
      Files.createDirectories(file.getParent());
      Files.writeString(file, namesAndContents[i + 1] + "\n");
    }
    return new Cgroup(root);
  }

  @Test
  void theTightestAncestorCounts() throws IOException {
    Cgroup nested =
        cgroup(
            "0::/a.slice/b.service",
            "a.slice/memory.max",
            "1000",
            "a.slice/cpu.max",
            "150000 100000",
            "a.slice/b.service/memory.max",
            "2000",
            "a.slice/b.service/cpu.max",
            "max 100000",
            "other.slice/memory.max",
            "10");

    assertThat(nested.memoryBytes()).isEqualTo(1000);
    assertThat(nested.cores()).isEqualTo(2);
  }

  @Test
  void memoryHighCountsAndSwapDoesNot() throws IOException {
    Cgroup container =
        cgroup(
            "0::/",
            "memory.max",
            "max",
            "memory.high",
            "800",
            "memory.swap.max",
            "100",
            "cpu.max",
            "20000 100000");

    assertThat(container.memoryBytes()).isEqualTo(800);
    assertThat(container.cores()).isOne();
  }

  @Test
  void versionOneIsReadWhereOnlyTheEndOfThePathIsMounted() throws IOException {
    Cgroup container =
        cgroup(
            "4:memory:/docker/abc\n3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n0::/",
            "memory/memory.limit_in_bytes",
            "700",
            "cpu,cpuacct/cpu.cfs_quota_us",
            "300000",
            "cpu,cpuacct/cpu.cfs_period_us",
            "100000");

    assertThat(container.memoryBytes()).isEqualTo(700);
    assertThat(container.cores()).isEqualTo(3);
  }

  @Test
  void noLimitIsReadAsNone() throws IOException {
    assertThat(new Cgroup(root).memoryBytes()).isEqualTo(Long.MAX_VALUE);
    Cgroup unlimited =
        cgroup(
            "4:memory:/\n2:cpu:/",
            "memory/memory.limit_in_bytes",
            "9223372036854771712",
            "cpu/cpu.cfs_quota_us",
            "-1",
            "cpu/cpu.cfs_period_us",
            "100000");

    assertThat(unlimited.memoryBytes()).isEqualTo(Long.MAX_VALUE);
    assertThat(unlimited.cores()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void aGroupOutsideTheNamespaceIsNotUnderItsRoot() throws IOException {
    assertThat(cgroup("0::/../other", "memory.max", "10").memoryBytes()).isEqualTo(Long.MAX_VALUE);
  }
}
