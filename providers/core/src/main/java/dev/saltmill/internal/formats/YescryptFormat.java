package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Crypt64;
import dev.saltmill.internal.schemes.Yescrypt;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.nio.CharBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** libxcrypt's {@code $y$}, and {@code $7$} for scrypt. */
final class YescryptFormat implements Format {
  private static final String DIGEST = "\\$(" + Crypt64.CHAR + "{43})";

  static final Format SCRYPT =
      PatternFormat.of(
          "scrypt-crypt",
          "\\$7\\$",
          "(%1$s)(%1$s{5})(%1$s{5})([ -~]*)".formatted(Crypt64.CHAR) + DIGEST,
          "$7$, 11 characters of costs, salt$ and 43 of digest",
          parts ->
              Readings.scrypt(
                  Crypt64.number(parts.group(1)),
                  Crypt64.number(parts.group(2)),
                  Crypt64.number(parts.group(3)),
                  parts.group(4).getBytes(US_ASCII),
                  Crypt64.decode(parts.group(5))));

  private static final Pattern SHAPE =
      Pattern.compile("\\$y\\$(%1$s+)\\$(%1$s*)".formatted(Crypt64.CHAR) + DIGEST);
  private static final int HAS_P = 1;
  private static final int HAS_T = 2;

  /**
   * Costs are numbers of one to six characters. The first character tells how many by the band that
   * it is in, and each band carries on counting where the one before ended.
   */
  private static final int[] BANDS = {0, 48, 56, 60, 62, 63, 64};

  @Override
  public String id() {
    return Yescrypt.ID;
  }

  @Override
  public boolean recognizes(String text) {
    return text.startsWith("$y$");
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher parts = Syntax.match(SHAPE, text, "$y$costs$salt$ and 43 characters of digest");
    CharBuffer costs = CharBuffer.wrap(parts.group(1));
    long flavour = next(costs);
    Parameters parameters =
        Parameters.of("flags", flavour < 2 ? flavour : 2 + 4 * (flavour - 2))
            .and("n", (long) Math.pow(2, (double) (next(costs) + 1)))
            .and("r", next(costs) + 1);
    long extras = costs.hasRemaining() ? next(costs) + 1 : 0;
    parameters =
        parameters
            .and("p", (extras & HAS_P) == 0 ? 1 : next(costs) + 2)
            .and("t", (extras & HAS_T) == 0 ? 0 : next(costs) + 1);
    if (extras > (HAS_P | HAS_T) || costs.hasRemaining()) {
      throw SaltmillException.malformed(
          "it has more costs than N, r, p and t; a ROM is not supported");
    }
    return Reading.of(
        id(), parameters, Crypt64.decode(parts.group(2)), Crypt64.decode(parts.group(3)));
  }

  @Override
  public Optional<String> write(Setting setting, byte[] digest) {
    if (!setting.scheme().equals(id()) || digest.length != 32) {
      return Optional.empty();
    }
    Parameters parameters = setting.parameters();
    long flags = parameters.get("flags");
    long p = parameters.get("p");
    long t = parameters.get("t");
    int extras = (p > 1 ? HAS_P : 0) | (t > 0 ? HAS_T : 0);
    String costs =
        spell(flags < 2 ? flags : 2 + (flags - 2) / 4)
            + spell(Long.numberOfTrailingZeros(parameters.get("n")) - 1)
            + spell(parameters.get("r") - 1)
            + (extras > 0 ? spell(extras - 1) : "")
            + (p > 1 ? spell(p - 2) : "")
            + (t > 0 ? spell(t - 1) : "");
    return Optional.of(
        "$y$" + costs + "$" + Crypt64.encode(setting.salt()) + "$" + Crypt64.encode(digest));
  }

  private static long next(CharBuffer costs) {
    int first = digit(costs);
    long skipped = 0;
    int band = 0;
    for (; first >= BANDS[band + 1]; band++) {
      skipped += sizeOf(band);
    }
    long value = (long) first - BANDS[band];
    for (int i = 0; i < band; i++) {
      value = 64 * value + digit(costs);
    }
    return skipped + value;
  }

  private static String spell(long number) {
    long value = number;
    int band = 0;
    for (; value >= sizeOf(band); band++) {
      value -= sizeOf(band);
    }
    var text =
        new StringBuilder()
            .append(Crypt64.ALPHABET.charAt(BANDS[band] + (int) (value >> (6 * band))));
    for (int i = band - 1; i >= 0; i--) {
      text.append(Crypt64.ALPHABET.charAt((int) (value >> (6 * i)) & 63));
    }
    return text.toString();
  }

  private static long sizeOf(int band) {
    return (long) (BANDS[band + 1] - BANDS[band]) << (6 * band);
  }

  private static int digit(CharBuffer costs) {
    if (!costs.hasRemaining()) {
      throw SaltmillException.malformed("its costs end too soon");
    }
    return Crypt64.ALPHABET.indexOf(costs.get());
  }
}
