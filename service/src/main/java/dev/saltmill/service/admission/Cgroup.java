package dev.saltmill.service.admission;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The limits of this process's control group and of those above it. Java 17 reads only the group's
 * own, and no Java reads {@code memory.high}, above which the kernel all but stops a process. Swap
 * does not count: a hash that swaps is too slow, and leaves password material on a disk.
 *
 * @param root the root of the file system
 */
record Cgroup(Path root) {
  static final Cgroup OURS = new Cgroup(Path.of("/"));

  /** {@link Long#MAX_VALUE} if there is no limit. */
  long memoryBytes() {
    return groupsOf("memory")
        .flatMap(
            group ->
                Stream.of("memory.max", "memory.high", "memory.limit_in_bytes").map(group::resolve))
        .flatMapToLong(Cgroup::numbersIn)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** Rounded up, so that all of a quota can be used. {@link Long#MAX_VALUE} if there is none. */
  long cores() {
    return groupsOf("cpu")
        .map(
            group ->
                Stream.of("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
                    .flatMapToLong(name -> numbersIn(group.resolve(name)))
                    .toArray())
        // A period with no quota before it is no limit.
        .filter(pair -> pair.length == 2)
        .mapToLong(pair -> (pair[0] + pair[1] - 1) / pair[1])
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /**
   * A line is {@code id:controllers:path}, with no controllers in version 2. A container may have
   * only the end of its path mounted; the folders that are missing then give nothing.
   */
  private Stream<Path> groupsOf(String controller) {
    return read(root.resolve("proc/self/cgroup"))
        .lines()
        .map(line -> line.split(":", 3))
        .filter(parts -> parts.length == 3 && !parts[2].contains("/.."))
        .filter(parts -> parts[1].isEmpty() || List.of(parts[1].split(",")).contains(controller))
        .flatMap(
            parts -> {
              Path mount = root.resolve("sys/fs/cgroup").resolve(parts[1]);
              Path group = Path.of(mount + parts[2]);
              return Stream.iterate(
                  group,
                  folder -> folder.startsWith(mount),
                  folder -> folder.resolve("..").normalize());
            });
  }

  /** Leaves out "max" and -1, which mean no limit. */
  private static LongStream numbersIn(Path file) {
    return Stream.of(read(file).split("\\s+"))
        .filter(word -> word.matches("[1-9][0-9]{0,17}"))
        .mapToLong(Long::parseLong);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      return "";
    }
  }
}
