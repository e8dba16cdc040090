package dev.saltmill.format;

import dev.saltmill.error.SaltmillException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Strict readers for the parts of a stored string. Each refuses with {@link
 * SaltmillException#malformed}, naming the part as {@code what} and never quoting it.
 */
public final class Syntax {
  /** Long.parseLong alone would take a sign, and digits of other scripts. */
  private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,18}");

  private static final Base64.Encoder UNPADDED = Base64.getEncoder().withoutPadding();

  private Syntax() {}

  /** Matches the whole text, or refuses it by saying what {@code shape} was expected. */
  public static Matcher match(Pattern pattern, String text, String shape) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw SaltmillException.malformed("it does not have the shape " + shape);
    }
    return matcher;
  }

  /** One to 18 ASCII digits, with no sign. Leading zeros are taken. */
  public static long number(String text, String what) {
    if (!DECIMAL.matcher(text).matches()) {
      throw SaltmillException.malformed(what + " is not a whole number of up to 18 digits");
    }
    return Long.parseLong(text);
  }

  /** Hex digits in either case. */
  public static byte[] hex(String text, String what) {
    try {
      return HexFormat.of().parseHex(text);
    } catch (IllegalArgumentException e) {
      throw SaltmillException.malformed(what + " is not whole bytes in hex");
    }
  }

  /** Standard Base64, padded or not. */
  public static byte[] base64(String text, String what) {
    byte[] bytes;
    try {
      bytes = StrictBase64.decode(text);
    } catch (IllegalArgumentException e) {
      throw SaltmillException.malformed(what + " is not Base64");
    }
    // No encoder leaves stray bits in the last character, but cutting a string short does.
    if (!text.startsWith(base64(bytes))) {
      throw SaltmillException.malformed(what + " ends in the middle of a byte");
    }
    return bytes;
  }

  /** Standard Base64 without padding, as in a PHC string. */
  public static String base64(byte[] bytes) {
    return UNPADDED.encodeToString(bytes);
  }
}
