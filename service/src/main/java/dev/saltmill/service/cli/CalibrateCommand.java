package dev.saltmill.service.cli;

import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.calibrate.CalibrationRequest;
import dev.saltmill.service.tuning.calibrate.Calibrator;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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
    var calibrator = new Calibrator(new CalibrationRequest(latency, rate, cores, memory), loaded);
    Calibrator.Advice advice = calibrator.run(Library.builder(loaded).build(), System.err);
    System.out.print(advice.settings());
    return advice.fits() ? 0 : Failures.STATUS;
  }
}
