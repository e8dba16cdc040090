package dev.saltmill.bench;

import dev.saltmill.Saltmill;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rate and peak memory of {@code saltmill upgrade} on CSV files, beside the bare kernel's rate.
 */
public final class BulkUpgrade {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  record Run(double seconds, long peakMib) {}

  private BulkUpgrade() {}

  public static void main(String[] args) throws Exception {
    Path folder = Files.createTempDirectory("saltmill-bench");
    try {
      compareRates(folder, "argon2id:m=65536,t=3,p=1", 1800 * CORES);

      for (int rows : List.of(100_000, 1_000_000)) {
        Run run = upgrade(folder, "argon2id:m=8,t=1,p=1", rows);
        System.out.printf(
            "%,d rows on a cheap profile: %.1f s, peak resident memory %d MiB%n",
            rows, run.seconds(), run.peakMib());
      }
    } finally {
      ServerProcess.deleteTree(folder);
    }
  }

  /** The machine's speed drifts, so the kernel is measured on both sides of the run. */
  private static void compareRates(Path folder, String profile, int rows) throws Exception {
    Saltmill saltmill = Saltmill.builder().profile("default", profile).build();
    double alone = kernelRate(saltmill, 1);
    double together = kernelRate(saltmill, CORES);
    double bulk = rows / upgrade(folder, profile, rows).seconds();
    together = (together + kernelRate(saltmill, CORES)) / 2;
    alone = (alone + kernelRate(saltmill, 1)) / 2;
    System.out.printf(
        "%s: %.1f rows/s with start-up; %.0f%% of %d x one core (%.1f/s), %.0f%% of the kernel on"
            + " all cores (%.1f/s)%n",
        profile, bulk, 100 * bulk / (CORES * alone), CORES, alone, 100 * bulk / together, together);
  }

  private static double kernelRate(Saltmill saltmill, int threads) throws InterruptedException {
    var hashes = new AtomicInteger();
    long start = System.nanoTime();
    Runnable loop =
        () -> {
          while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(10)) {
            saltmill.hash("password");
            hashes.incrementAndGet();
          }
        };
    List<Thread> running = Stream.generate(() -> new Thread(loop)).limit(threads).toList();
    running.forEach(Thread::start);
    for (Thread thread : running) {
      thread.join();
    }
    return hashes.get() * 1e9 / (double) (System.nanoTime() - start);
  }

  private static Run upgrade(Path folder, String profile, int rows)
      throws IOException, InterruptedException {
    Path in = folder.resolve("in.csv");
    List<String> lines =
        Stream.concat(
                Stream.of("id,hash"),
                IntStream.range(0, rows).mapToObj(id -> "%d,%032x".formatted(id, id)))
            .toList();
    Files.write(in, lines);
    return upgrade(folder, profile, rows, List.of("--csv=" + in, "--column=hash"));
  }

  /** Upgrades the MD5 hashes of the file that the source's arguments name. */
  static Run upgrade(Path folder, String profile, int rows, List<String> source)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    // Left alone, the JVM grows its heap with the time that it runs, whatever the program keeps.
    var command =
        new ArrayList<>(
            List.of(
                ServerProcess.JAVA, "-Xms64m", "-Xmx64m", "-jar", ServerProcess.JAR, "upgrade"));
    command.addAll(source);
    command.addAll(
        List.of("--format=hex-md5", "--profile=" + profile, "--out=" + folder.resolve("out")));
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    long peakMib = 0;
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      peakMib = Math.max(peakMib, ServerProcess.peakResidentMib(process));
    }
    String log = Files.readString(folder.resolve("log"));
    if (!log.contains("Upgraded " + rows + " of")) {
      throw new IllegalStateException(log);
    }
    return new Run((double) (System.nanoTime() - start) / 1e9, peakMib);
  }
}
