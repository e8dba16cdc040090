package dev.saltmill.internal.formats;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bytes behind a label of OpenLDAP or Dovecot, in either case. Dovecot lets the label name their
 * encoding, as in {@code {SSHA.HEX}}.
 */
final class Labelled {
  private static final String ENCODING = "(?:\\.(HEX|B64|BASE64))?";
  private static final Pattern SHAPE =
      Pattern.compile("(?i)\\{[^.}]+" + ENCODING + "\\}(.+)", Pattern.DOTALL);
  private static final Pattern HEX = Pattern.compile("\\p{XDigit}+");

  private Labelled() {}

  /** A regular expression for one of these names, with or without an encoding. */
  static String start(String names) {
    return "(?i:\\{(?:" + names + ")(?:\\.(?:HEX|B64|BASE64))?\\})";
  }

  /** A digest with no salt. Dovecot takes hex or Base64 whatever the label, and so does this. */
  static byte[] digest(String text, int bytes) {
    return Readings.sized(decode(text, true), bytes);
  }

  /** A digest and then a salt, which are in Base64 unless the label says otherwise. */
  static Reading salted(String text, int digestBytes, BiFunction<byte[], byte[], Reading> reader) {
    byte[] bytes = decode(text, false);
    if (bytes.length <= digestBytes) {
      throw SaltmillException.malformed(
          "it is not a digest of " + digestBytes + " bytes and a salt");
    }
    return reader.apply(Readings.tail(bytes, digestBytes), Readings.head(bytes, digestBytes));
  }

  private static byte[] decode(String text, boolean mayBeHex) {
    Matcher parts = Syntax.match(SHAPE, text, "of its prefix and a hash");
    String value = parts.group(2);
    boolean hex =
        parts.group(1) == null
            ? mayBeHex && HEX.matcher(value).matches()
            : parts.group(1).equalsIgnoreCase("HEX");
    return hex ? Syntax.hex(value, "the digest") : Syntax.base64(value, "the digest");
  }

  /** A format whose reader is given the whole string, for {@link #digest} or {@link #salted}. */
  static Format format(
      String id, String start, Function<String, Reading> reader, Dialect... dialects) {
    return PatternFormat.of(
        id,
        start,
        ".+",
        "of its prefix and a hash",
        parts -> reader.apply(parts.group()),
        dialects);
  }
}
