package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.List;

/** Django's hashers. Their salts are text, used as it stands. */
final class DjangoFormats {
  private static final String FIELD = "([^$]*)\\$";
  private static final Dialect HEX_SHA256 =
      new PreHash(
          "hex-sha256",
          (password, setting) -> DigestAlgorithm.SHA256.create().digest(password),
          PreHash::hex);

  static final List<Format> ALL =
      List.of(
          pbkdf2("django-pbkdf2", DigestAlgorithm.SHA256),
          pbkdf2("django-pbkdf2-sha1", DigestAlgorithm.SHA1),
          PatternFormat.prefixed("django-argon2", "argon2(?=\\$)", Argon2Format::readAnyVariant),
          PatternFormat.prefixed("django-bcrypt", "bcrypt\\$", BcryptFormat::read),
          PatternFormat.prefixed(
              "django-bcrypt-sha256",
              "bcrypt_sha256\\$",
              text -> BcryptFormat.read(text).via(HEX_SHA256),
              HEX_SHA256),
          PatternFormat.of(
              "django-scrypt",
              "scrypt\\$",
              FIELD.repeat(4) + "(.*)",
              "scrypt$N$salt$r$p$digest",
              parts ->
                  Readings.scrypt(
                      parts.group(1),
                      parts.group(3),
                      parts.group(4),
                      parts.group(2).getBytes(UTF_8),
                      Readings.sized(Syntax.base64(parts.group(5), "the digest"), 64))),
          salted(DigestAlgorithm.MD5));

  static final Format SHA1 = salted(DigestAlgorithm.SHA1);

  private DjangoFormats() {}

  private static Format salted(DigestAlgorithm digest) {
    return PatternFormat.of(
        "django-" + digest.id(),
        digest.id() + "\\$",
        FIELD + "(.*)",
        digest.id() + "$salt$digest",
        parts ->
            Readings.digest(
                digest,
                true,
                1,
                parts.group(1).getBytes(UTF_8),
                Syntax.hex(parts.group(2), "the digest")));
  }

  private static Format pbkdf2(String id, DigestAlgorithm digest) {
    String name = "pbkdf2_" + digest.id();
    return PatternFormat.of(
        id,
        name + "\\$",
        FIELD.repeat(2) + "(.*)",
        name + "$iterations$salt$digest",
        parts ->
            Readings.pbkdf2(
                digest,
                Syntax.number(parts.group(1), "the iteration count"),
                parts.group(2).getBytes(UTF_8),
                Readings.sized(Syntax.base64(parts.group(3), "the digest"), digest.outputBytes())));
  }
}
