package dev.saltmill.format;

import java.util.Base64;

/**
 * Decodes Base64 that may come from anyone. On AVX-512, malformed padding makes the JDK's decoder
 * write past its array (JDK-8392044), so it is given only checked text, and never the padding.
 *
 * <p>The text may be padded or not. Stray bits in its last character are ignored.
 */
public final class StrictBase64 {
  private StrictBase64() {}

  /**
   * Decodes the standard alphabet.
   *
   * @throws IllegalArgumentException if the text is malformed. The message does not quote it.
   */
  public static byte[] decode(String text) {
    return Base64.getDecoder().decode(digitsOf(text, '+', '/'));
  }

  /**
   * Decodes the alphabet for URLs and file names.
   *
   * @throws IllegalArgumentException if the text is malformed. The message does not quote it.
   */
  public static byte[] decodeUrl(String text) {
    return Base64.getUrlDecoder().decode(digitsOf(text, '-', '_'));
  }

  private static String digitsOf(String text, char digit62, char digit63) {
    int padding = text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0;
    String digits = text.substring(0, text.length() - padding);
    if (digits.length() % 4 == 1
        || (padding > 0 && text.length() % 4 != 0)
        || !digits.chars().allMatch(c -> isAlphanumeric(c) || c == digit62 || c == digit63)) {
      throw new IllegalArgumentException("the text is not Base64");
    }
    return digits;
  }

  private static boolean isAlphanumeric(int c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
  }
}
