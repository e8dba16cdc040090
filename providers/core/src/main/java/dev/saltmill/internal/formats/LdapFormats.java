package dev.saltmill.internal.formats;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.List;

/** RFC 2307 digests: Base64 of the digest of password and salt, followed by the salt. */
final class LdapFormats {
  static final List<Format> ALL =
      List.of(
          of("sha", DigestAlgorithm.SHA1, false), of("ssha", DigestAlgorithm.SHA1, true),
          of("ssha256", DigestAlgorithm.SHA256, true), of("ssha512", DigestAlgorithm.SHA512, true));

  private LdapFormats() {}

  private static Format of(String name, DigestAlgorithm digest, boolean salted) {
    return PatternFormat.prefixed(
        "ldap-" + name,
        "(?i:\\{" + name + "\\})",
        text -> {
          byte[] bytes = Syntax.base64(text, "the digest");
          int length = digest.outputBytes();
          if (salted ? bytes.length <= length : bytes.length != length) {
            throw SaltmillException.malformed(
                "it is not a digest of " + length + " bytes" + (salted ? " and a salt" : ""));
          }
          return Readings.digest(
              digest, false, 1, Readings.tail(bytes, length), Readings.head(bytes, length));
        });
  }
}
