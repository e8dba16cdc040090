package dev.saltmill.internal.formats;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;

/**
 * The encoders of Spring Security's {@code DelegatingPasswordEncoder}. Their prefixes are
 * case-sensitive.
 */
final class SpringFormats {
  private static final String V5_8 = "@SpringSecurity_v5_8";
  private static final int KEY_BYTES = 32;

  static final List<Format> ALL =
      List.of(
          PatternFormat.prefixed("spring-bcrypt", "\\{bcrypt\\}", BcryptFormat::read),
          PatternFormat.prefixed(
              "spring-argon2", "\\{argon2(?:" + V5_8 + ")?\\}", Argon2Format::readAnyVariant),
          PatternFormat.of(
              "spring-scrypt",
              "\\{scrypt(?:" + V5_8 + ")?\\}",
              "\\$([0-9a-fA-F]{1,8})\\$([^$]*)\\$([^$]*)",
              "{scrypt}$costs$salt$digest",
              SpringFormats::scrypt),
          // These strings do not hold their costs, so the prefix stands for the encoder's defaults.
          saltThenKey(
              "spring-pbkdf2",
              "pbkdf2",
              8,
              (salt, key) -> Readings.pbkdf2(DigestAlgorithm.SHA1, 185_000, salt, key)),
          saltThenKey(
              "spring-pbkdf2-v5_8",
              "pbkdf2" + V5_8,
              16,
              (salt, key) -> Readings.pbkdf2(DigestAlgorithm.SHA256, 310_000, salt, key)),
          saltThenKey(
              "spring-sha256",
              "sha256",
              8,
              (salt, key) -> Readings.digest(DigestAlgorithm.SHA256, true, 1024, salt, key)));

  private SpringFormats() {}

  private static Reading scrypt(Matcher parts) {
    long costs = Long.parseLong(parts.group(1), 16);
    // Spring always pads, and the key's length is not stated: missing padding is the one sign of a
    // cut.
    if (parts.group(3).length() % 4 != 0) {
      throw SaltmillException.malformed("the digest is cut short");
    }
    return Readings.scrypt(
        costs >> 16,
        (costs >> 8) & 0xff,
        costs & 0xff,
        Syntax.base64(parts.group(2), "the salt"),
        Syntax.base64(parts.group(3), "the digest"));
  }

  private static Format saltThenKey(
      String id, String name, int saltBytes, BiFunction<byte[], byte[], Reading> reader) {
    return PatternFormat.prefixed(
        id,
        "\\{" + name + "\\}",
        text -> {
          byte[] bytes = Readings.sized(Syntax.hex(text, "the digest"), saltBytes + KEY_BYTES);
          return reader.apply(Readings.head(bytes, saltBytes), Readings.tail(bytes, saltBytes));
        });
  }
}
