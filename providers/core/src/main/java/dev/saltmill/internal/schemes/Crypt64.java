package dev.saltmill.internal.schemes;

import dev.saltmill.error.SaltmillException;
import java.security.SecureRandom;

/** The Base64 of crypt(3): its own alphabet, and the low bits first. */
public final class Crypt64 {
  public static final String ALPHABET =
      "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  /** One character of the alphabet, as a regular expression. */
  public static final String CHAR = "[./0-9A-Za-z]";

  private Crypt64() {}

  /** A number of up to five characters of the alphabet. */
  public static int number(String text) {
    int value = 0;
    for (int i = 0; i < text.length(); i++) {
      value |= ALPHABET.indexOf(text.charAt(i)) << (6 * i);
    }
    return value;
  }

  /** Decodes characters of the alphabet. */
  public static byte[] decode(String text) {
    byte[] bytes = new byte[text.length() * 6 / 8];
    for (int i = 0; i < bytes.length; i++) {
      int first = i * 8 / 6;
      bytes[i] = (byte) (number(text.substring(first, first + 2)) >> (i * 8 % 6));
    }
    if (!encode(bytes).equals(text)) {
      throw SaltmillException.malformed("a field ends in the middle of a byte");
    }
    return bytes;
  }

  public static String encode(byte[] bytes) {
    var text = new StringBuilder();
    for (int bit = 0; bit < 8 * bytes.length; bit += 6) {
      int at = bit / 8;
      int window = (bytes[at] & 0xff) | (at + 1 < bytes.length ? (bytes[at + 1] & 0xff) << 8 : 0);
      text.append(ALPHABET.charAt((window >> (bit % 8)) & 63));
    }
    return text.toString();
  }

  /** A salt that is used as text. */
  static byte[] randomText(SecureRandom random, int chars) {
    byte[] text = new byte[chars];
    for (int i = 0; i < chars; i++) {
      text[i] = (byte) ALPHABET.charAt(random.nextInt(64));
    }
    return text;
  }
}
