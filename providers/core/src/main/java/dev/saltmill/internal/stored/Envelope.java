package dev.saltmill.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.StrictBase64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stored string without the padding and labels that storage adds. The password is never tidied.
 *
 * @param prefix the mark that routes a hash to Saltmill inside a framework, or nothing
 */
public record Envelope(String prefix, String content) {
  /** For Spring Security's DelegatingPasswordEncoder, and for Django's hashers. */
  public static final List<String> PREFIXES = List.of("{saltmill}", "saltmill");

  private static final Pattern PREFIX = Pattern.compile("\\{saltmill\\}|saltmill(?=\\$)");

  private static final String CRYPT_NAMES =
      "(?:BLF-|DES-|MD5-|SHA256-|SHA512-)?CRYPT|ARGON2(?:ID|I)?";

  /**
   * OpenLDAP and Dovecot label strings that describe themselves. The label stays where it is all
   * that names the format: Spring's {argon2}, DES crypt, and {MD5} before a bare digest.
   */
  private static final Pattern LABEL =
      Pattern.compile(
          "(?!\\{argon2\\}|(?i:\\{(?:DES-)?CRYPT\\})[./0-9A-Za-z]{13}(?:[./0-9A-Za-z]{11}){0,15}$)"
              + "(?i:\\{(?:"
              + CRYPT_NAMES
              + ")\\}(?!$)|\\{MD5\\}(?=\\$1\\$))");

  /** Dovecot can put hex or Base64 around a scheme that is text already. */
  private static final Pattern ENCODED =
      Pattern.compile(
          "(?i)\\{("
              + CRYPT_NAMES
              + "|MD5|PBKDF2|SCRAM-SHA-(?:1|256)|OTP|SKEY)\\.(HEX|B64|BASE64)\\}(.+)");

  /** How shadow files and Django mark an account that has no usable password. */
  private static final Pattern LOCK_MARKER =
      Pattern.compile("!.*|\\*[01]?|\\*(LK|NP|LOCKED)\\*.*", Pattern.DOTALL);

  public static Envelope open(String stored) {
    // This takes off the spaces of CHAR columns, line ends, and the NULs of C buffers.
    String text = stored.trim();
    Matcher mark = PREFIX.matcher(text);
    String prefix = mark.lookingAt() ? mark.group() : "";
    String labelled = decoded(text.substring(prefix.length()));
    Matcher label = LABEL.matcher(labelled);
    return new Envelope(prefix, label.lookingAt() ? labelled.substring(label.end()) : labelled);
  }

  /** What is not encoded text is left for a format to read or refuse. */
  private static String decoded(String text) {
    Matcher parts = ENCODED.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    byte[] bytes;
    try {
      bytes =
          parts.group(2).equalsIgnoreCase("HEX")
              ? HexFormat.of().parseHex(parts.group(3))
              : StrictBase64.decode(parts.group(3));
    } catch (IllegalArgumentException e) {
      return text;
    }
    String label = parts.group(1).toUpperCase(Locale.ROOT);
    boolean bareMd5 = label.equals("MD5") && bytes.length == 16;
    return bareMd5 ? text : "{" + label + "}" + new String(bytes, UTF_8);
  }

  /** Whether any column or file can hold the text as it is. */
  public static boolean isPrintable(String text) {
    return !text.isEmpty() && text.chars().allMatch(c -> c >= '!' && c <= '~');
  }

  /** Whether the account has no usable password. Many tables have the empty string for that. */
  public boolean isLockMarker() {
    return length() == 0 || LOCK_MARKER.matcher(content).matches();
  }

  public int length() {
    return prefix.length() + content.length();
  }

  @Override
  public String toString() {
    return "Envelope[hidden]";
  }
}
