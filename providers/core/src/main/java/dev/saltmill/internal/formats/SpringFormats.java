package dev.saltmill.internal.formats;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.List;
import java.util.regex.Matcher;

/**
 * The encoders of Spring Security's {@code DelegatingPasswordEncoder}. Their prefixes are
 * case-sensitive.
 */
final class SpringFormats {
  private static final String V5_8 = "@SpringSecurity_v5_8";
  private static final int SALT_BYTES = 8;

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
          PatternFormat.prefixed(
              "spring-sha256", LdapFormats.SPRING_SHA256, SpringFormats::sha256));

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

  /** The string does not hold its cost, which Spring fixes. */
  private static Reading sha256(String text) {
    byte[] bytes = Readings.sized(Syntax.hex(text, "the digest"), SALT_BYTES + 32);
    return Readings.digest(
        DigestAlgorithm.SHA256,
        true,
        1024,
        Readings.head(bytes, SALT_BYTES),
        Readings.tail(bytes, SALT_BYTES));
  }
}
