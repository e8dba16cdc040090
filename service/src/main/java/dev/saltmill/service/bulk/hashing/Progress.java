package dev.saltmill.service.bulk.hashing;

import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Reports rate and time left. */
public final class Progress {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final long total;
  private final PrintStream log;
  private final long started = System.nanoTime();

  /** The first batch is reported at once. */
  private long reported = started - INTERVAL_NANOS;

  private long done;

  public Progress(long total, PrintStream log) {
    this.log = log;
    this.total = total;
  }

  public void add(long rows) {
    done += rows;
    long now = System.nanoTime();
    if (rows > 0 && (now - reported >= INTERVAL_NANOS || done == total)) {
      reported = now;
      double rate = (double) done * 1e9 / (double) (now - started);
      // Rows may be added to a live table after it was counted.
      long left = Math.max(0, total - done);
      log.printf(
          Locale.ROOT,
          "%d of %d rows, %.1f rows/s, %s left%n",
          done,
          done + left,
          rate,
          duration((double) left / rate));
    }
  }

  /** Seconds as people would say them. */
  public static String duration(double seconds) {
    long whole = (long) Math.ceil(seconds);
    if (whole < 120) {
      return whole + " s";
    }
    long minutes = (whole + 30) / 60;
    return minutes < 60 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
  }
}
