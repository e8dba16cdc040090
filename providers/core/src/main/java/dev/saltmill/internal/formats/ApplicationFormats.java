package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The applications and services that each have one small format. */
final class ApplicationFormats {
  private static final Recipe BETTER_AUTH = Recipe.parse("scrypt(nfkc($p),$s,16384,16,1,64)");
  private static final Recipe SYMFONY = Recipe.parse("bcrypt(symfony($p))");
  private static final Pattern CLERK =
      Pattern.compile("pbkdf2_sha256\\$([^$]*)\\$([^$]*)\\$([^$]*)");

  static final List<Format> ALL =
      List.of(
          PatternFormat.of(
              "shiro1",
              "\\$shiro1\\$",
              "(?i)(MD5|SHA-?(?:1|256|384|512))\\$([^$]*)\\$([^$]*)\\$([^$]*)",
              "$shiro1$SHA-256$iterations$salt$digest, with MD5, SHA-1 or SHA-2",
              parts ->
                  Readings.digest(
                      Readings.algorithm(parts.group(1)),
                      true,
                      Syntax.number(parts.group(2), "the iteration count"),
                      Syntax.base64(parts.group(3), "the salt"),
                      Syntax.base64(parts.group(4), "the digest"))),
          PatternFormat.prefixed("atlassian", "\\{PKCS5S2\\}", ApplicationFormats::atlassian),
          NamedFormat.of(
              "joomla-md5",
              "([^:]*):?(.*)",
              "digest:salt",
              parts ->
                  Readings.digest(
                      DigestAlgorithm.MD5,
                      false,
                      1,
                      parts.group(2).getBytes(UTF_8),
                      Syntax.hex(parts.group(1), "the digest"))),
          new NamedFormat(
              "clerk-pbkdf2",
              text -> text.startsWith("pbkdf2_sha256$"),
              ApplicationFormats::clerk,
              List.of()),
          NamedFormat.of(
              "better-auth",
              "(\\p{XDigit}+):(.*)",
              "salt:digest, both in hex",
              parts ->
                  BETTER_AUTH
                      .salted(parts.group(1).getBytes(US_ASCII))
                      .reading(Syntax.hex(parts.group(2), "the digest"))),
          new NamedFormat(
              "symfony-bcrypt",
              new BcryptFormat()::recognizes,
              text -> SYMFONY.unsalted().around(BcryptFormat.read(text)),
              List.of()),
          RubyScrypt.FORMAT);

  private ApplicationFormats() {}

  private static Reading atlassian(String text) {
    byte[] bytes = Readings.sized(Syntax.base64(text, "the digest"), 16 + 32);
    return Readings.pbkdf2(
        DigestAlgorithm.SHA1, 10_000, Readings.head(bytes, 16), Readings.tail(bytes, 16));
  }

  /** Django's spelling, but the salt is decoded. */
  private static Reading clerk(String text) {
    Matcher parts = Syntax.match(CLERK, text, "pbkdf2_sha256$iterations$salt$digest");
    return Readings.pbkdf2(
        DigestAlgorithm.SHA256,
        Syntax.number(parts.group(1), "the iteration count"),
        Syntax.base64(parts.group(2), "the salt"),
        Readings.sized(Syntax.base64(parts.group(3), "the digest"), 32));
  }
}
