package dev.saltmill.service.tuning.calibrate;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Demand;
import dev.saltmill.Saltmill;
import dev.saltmill.scheme.Cost;
import dev.saltmill.service.admission.Budget;
import dev.saltmill.service.admission.Machine;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.cli.Failures;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.attack.Attacker;
import dev.saltmill.service.tuning.bench.Sampler;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * {@code saltmill calibrate}. The settings to paste go to standard output, and the rest to error.
 */
@Command(
    name = "calibrate",
    sortOptions = false,
    header = "Finds the strongest Argon2id profile for a latency, a load and this machine.",
    description = {
      "Run it on the kind of machine that will serve, while that is idle. It prints settings to"
          + " paste, and exits with 2 if even OWASP's minimum does not fit.",
      "",
      "  saltmill calibrate --latency 250-500 --rate 10 --cores 8 --memory 4GB",
      ""
    })
public final class CalibrateCommand implements Callable<Integer> {
  private static final Pattern LATENCY =
      Pattern.compile("(?:([0-9]{1,5})(?:ms)?-)?([0-9]{1,5})(?:ms)?");

  private final Supplier<Settings> settings;

  @Option(
      names = "--latency",
      paramLabel = "MIN-MAX",
      description =
          "Milliseconds for a sign-in; 95%% stay within MAX. MAX alone means from half of it."
              + " Default: 250-500.")
  private String latency = "250-500";

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Peak sign-ins a second on one replica. Default: 1.")
  private double rate = 1;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "Cores for hashing. Default: SALTMILL_WORKERS, or all.")
  private @Nullable Integer cores;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "Memory for hashing, such as 2GB, apart from the heap. Default: the memory budget.")
  private @Nullable String memory;

  public CalibrateCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() {
    Settings loaded = settings.get();
    CalibrationGoals wishes = wishes(loaded);
    long bytes = memoryBytes(loaded);
    // Every core must be able to hash at once, and one hash may take only half the budget.
    long most =
        Math.min(bytes / Math.max(2, wishes.cores()), loaded.limits().hashMemory().toBytes()) >> 20;
    require(
        most >= Candidate.FLOOR.mebibytes(),
        "that does not fit: OWASP's minimum needs %s MiB for each of %s hashes at once; give more memory or fewer cores"
            .formatted(Candidate.FLOOR.mebibytes(), Math.max(2, wishes.cores())));
    Saltmill saltmill = Library.builder(loaded).build();
    int here = Runtime.getRuntime().availableProcessors();
    int together = Math.min(here, wishes.concurrency(wishes.longestHash()));
    long room = Math.min(most, roomHere(loaded, saltmill, together) >> 20);
    if (wishes.cores() > here || room < most) {
      System.err.printf(
          "Caution: this machine is smaller than the one described, so it measures at most %s"
              + " hashes of %s MiB at once.%n",
          together, room);
    }
    Demand floor = saltmill.withTarget(Candidate.FLOOR.spec()).demand();
    // As the default profile, no candidate would count as large and have to run alone. The search
    // itself keeps within the memory.
    var usual =
        new Demand(
            new Cost(room << 20, Long.MAX_VALUE / 2), room << 20, room << 20, floor.scheme());
    try (var workers =
        new Workers(
            new Budget(together, Long.MAX_VALUE, Long.MAX_VALUE, Duration.ofMinutes(1), usual))) {
      Calibration result =
          Calibration.search(
              wishes,
              room,
              0.45 * (double) loaded.limits().hashWork() / 1024,
              candidate ->
                  measure(Sampler.on(workers), saltmill.withTarget(candidate.spec()), together));
      explain(wishes, result);
      new Attacker(loaded.gpu().price())
          .against(List.of(saltmill.withTarget(result.candidate().spec()).newLayer()))
          .forEach(estimate -> System.err.println("Attacker, estimated: " + estimate));
      System.out.printf(
          "SALTMILL_PROFILES_DEFAULT=%s%nSALTMILL_WORKERS=%s%nSALTMILL_MEMORY_BUDGET=%sMB%n",
          result.candidate().spec(), wishes.cores(), bytes >> 20);
      return result.fit() == Calibration.Fit.NONE ? Failures.STATUS : 0;
    }
  }

  private static long roomHere(Settings loaded, Saltmill saltmill, int together) {
    boolean onHeap = saltmill.withTarget(Candidate.FLOOR.spec()).demand().nativeBytes() == 0;
    return onHeap
        ? new Machine(loaded).heapBytes() / Math.max(2, together)
        : new Machine(loaded).nativeBytes() / Math.max(2, together);
  }

  private static double measure(Sampler sampler, Saltmill view, int together) {
    double millis = sampler.steadyNanos(view, together, Duration.ofMillis(1500)) / 1e6;
    System.err.printf("%-34s %7.1f ms, %s at once%n", view.profile(), millis, together);
    return millis;
  }

  private static void explain(CalibrationGoals wishes, Calibration result) {
    double millis = result.millis();
    if (result.fit() == Calibration.Fit.NONE) {
      System.err.printf(
          "%nThat does not fit this machine. OWASP's minimum, printed below, takes %.0f ms, and"
              + " there is time for %.1f. %s%n",
          millis, wishes.longestHash(), remedy(wishes, millis));
      return;
    }
    System.err.printf(
        "%n%s MiB and t=%s take %.0f ms. At %s sign-ins a second the cores are %.0f%% busy; half"
            + " the sign-ins take %.0f ms or less, and 95%% take %.0f or less. Capacity is %.1f a"
            + " second.%n",
        result.candidate().mebibytes(),
        result.candidate().passes(),
        millis,
        wishes.rate(),
        100 * wishes.utilization(millis),
        wishes.latency(millis, 0.5),
        wishes.latency(millis, 0.95),
        1000 * wishes.cores() / millis);
    if (result.fit() == Calibration.Fit.WEAKER) {
      System.err.printf(
          "The wishes do not all fit: this hash is quicker, and so weaker, than the %.0f ms asked"
              + " for. %s%n",
          wishes.fastest(),
          wishes.allows(wishes.fastest())
              ? "Widen --latency, or raise the limits on one hash."
              : remedy(wishes, wishes.fastest()));
    }
  }

  private static String remedy(CalibrationGoals wishes, double millis) {
    OptionalInt needed = wishes.coresFor(millis);
    return needed.isPresent()
        ? "At that rate it needs " + needed.getAsInt() + " cores, here or over replicas."
        : "Allow more latency.";
  }

  private CalibrationGoals wishes(Settings loaded) {
    Matcher range = LATENCY.matcher(latency);
    require(range.matches(), "give --latency in whole milliseconds, such as 250-500");
    double slowest = Double.parseDouble(range.group(2));
    double fastest = range.group(1) == null ? slowest / 2 : Double.parseDouble(range.group(1));
    require(fastest < slowest, "--latency needs its smaller number first");
    require(rate > 0 && rate <= 1e6, "--rate must be above 0, and at most a million");
    int workers = requireNonNullElse(cores, new Machine(loaded).workers());
    require(workers > 0 && workers <= 4096, "--cores must be from 1 to 4096");
    return new CalibrationGoals(
        fastest, slowest, rate, workers, (double) loaded.maxWait().toMillis());
  }

  private long memoryBytes(Settings loaded) {
    if (memory == null) {
      return new Machine(loaded).nativeBytes();
    }
    require(
        memory.matches("(?i)[0-9]{1,6}[MG](i?B)?"),
        "give --memory as a whole number and a unit, such as 512MB or 4GB");
    return DataSize.parse(memory.toUpperCase(Locale.ROOT).replaceFirst("([MG]).*", "$1B"))
        .toBytes();
  }
}
