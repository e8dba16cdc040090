package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.format.StrictBase64;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The bytes in a stored string that is a digest or a key in hex or Base64, perhaps after a label.
 */
final class Target {
  private static final Pattern LABELLED =
      Pattern.compile("([\\w{$@.-]{1,32}[:$}])?(?:0x|\\\\x)?(.+)");
  private static final Pattern HEX = Pattern.compile("\\p{XDigit}+");
  private static final Pattern BASE64 = Pattern.compile("([A-Za-z0-9+/]+)={0,2}");
  private static final int LEAST_BYTES = 16;

  final byte[] bytes;
  final String label;
  final boolean inHex;
  private final boolean encodedTwice;

  private Target(byte[] bytes, String label, boolean inHex, boolean encodedTwice) {
    this.bytes = bytes;
    this.label = label;
    this.inHex = inHex;
    this.encodedTwice = encodedTwice;
  }

  static Optional<Target> in(Account account) {
    Matcher parts = LABELLED.matcher(account.hash().trim());
    if (!parts.matches()) {
      return Optional.empty();
    }
    String label = requireNonNullElse(parts.group(1), "");
    // A recipe that spelled out this row's salt would fit no other row.
    if (account.columns().values().stream()
        .anyMatch(value -> value.length() > 1 && label.contains(value))) {
      return Optional.empty();
    }
    // Base64 may start with 0x too.
    String body = parts.group().substring(label.length()).replace('-', '+').replace('_', '/');
    return hex(parts.group(2))
        .map(bytes -> new Target(bytes, label, true, false))
        .or(() -> base64(body).map(bytes -> fromBase64(bytes, label)))
        .filter(target -> target.bytes.length >= LEAST_BYTES);
  }

  private static Target fromBase64(byte[] bytes, String label) {
    return hex(new String(bytes, ISO_8859_1))
        .map(inner -> new Target(inner, label, false, true))
        .orElseGet(() -> new Target(bytes, label, false, false));
  }

  static Optional<byte[]> hex(String text) {
    return text.length() % 2 == 0 && HEX.matcher(text).matches()
        ? Optional.of(HexFormat.of().parseHex(text))
        : Optional.empty();
  }

  static Optional<byte[]> base64(String text) {
    Matcher digits = BASE64.matcher(text);
    return digits.matches() && digits.group(1).length() % 4 != 1
        ? Optional.of(StrictBase64.decode(digits.group(1)))
        : Optional.empty();
  }

  boolean is(byte[] value) {
    return Arrays.equals(bytes, value);
  }

  /** The arguments that make the stored string from an expression for its bytes. */
  Stream<Arguments> madeBy(String expression) {
    String value = encodedTwice ? "base64(" + expression + ")" : expression;
    return Term.arguments(label.isEmpty() ? value : "'" + label + "'." + value).stream();
  }
}
