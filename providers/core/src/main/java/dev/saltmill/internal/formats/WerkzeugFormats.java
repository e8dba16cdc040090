package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.List;
import java.util.regex.Matcher;

/** Werkzeug, and so Flask: a salt that is text, and a digest in hex. */
final class WerkzeugFormats {
  private static final String SALT_AND_DIGEST = "([^$]*)\\$([^$]*)\\$(.*)";

  static final List<Format> ALL =
      List.of(
          PatternFormat.of(
              "werkzeug-pbkdf2",
              "pbkdf2:",
              "(sha1|sha256|sha512):" + SALT_AND_DIGEST,
              "pbkdf2:sha256:iterations$salt$digest, with sha1, sha256 or sha512",
              WerkzeugFormats::pbkdf2),
          PatternFormat.of(
              "werkzeug-scrypt",
              "scrypt:",
              "([^:]*):([^:]*):" + SALT_AND_DIGEST,
              "scrypt:N:r:p$salt$digest",
              parts ->
                  Readings.scrypt(
                      parts.group(1),
                      parts.group(2),
                      parts.group(3),
                      parts.group(4).getBytes(UTF_8),
                      Readings.sized(Syntax.hex(parts.group(5), "the digest"), 64))));

  private WerkzeugFormats() {}

  private static Reading pbkdf2(Matcher parts) {
    DigestAlgorithm digest = Readings.algorithm(parts.group(1));
    byte[] key = Readings.sized(Syntax.hex(parts.group(4), "the digest"), digest.outputBytes());
    return Readings.pbkdf2(
        digest,
        Syntax.number(parts.group(2), "the iteration count"),
        parts.group(3).getBytes(UTF_8),
        key);
  }
}
