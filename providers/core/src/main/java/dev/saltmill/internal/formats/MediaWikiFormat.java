package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MediaWiki's {@code :type:fields}, for each type in its default configuration. */
final class MediaWikiFormat {
  private static final String COSTS = "(sha1|sha256|sha512):([^:!]*):([^:!]*)";
  private static final Pattern PBKDF2 = Pattern.compile(COSTS + ":([^:]*):([^:]*)");
  private static final Pattern LAYERED = Pattern.compile("!" + COSTS + "!([^!]*)!([^!]*)!([^!]*)");
  private static final Pattern MD5 = Pattern.compile("(?:([^:]*):)?([^:]*)");
  private static final Pattern BCRYPT = Pattern.compile("(\\d\\d?)\\$([^$]{22})\\$([^$]*)");
  private static final String SALTED_MD5 = "md5($s.'-'.md5($p))";

  static final Format FORMAT =
      PatternFormat.of(
          "mediawiki",
          ":(A|B|pbkdf2|pbkdf2-legacy[AB]|bcrypt|argon2):",
          "(.+)",
          ":type:fields",
          parts -> read(parts.group(1), parts.group(2)));

  private MediaWikiFormat() {}

  private static Reading read(String type, String fields) {
    return switch (type) {
      case "A", "B" -> md5(Syntax.match(MD5, fields, ":A:digest or :B:salt:digest"));
      case "pbkdf2" ->
          pbkdf2(
              Syntax.match(
                  PBKDF2,
                  fields,
                  ":pbkdf2:sha512:iterations:length:salt:key, with SHA-1 or SHA-2"));
      case "bcrypt" -> bcrypt(Syntax.match(BCRYPT, fields, ":bcrypt:cost$salt$digest"));
      case "argon2" -> Argon2Format.readAnyVariant(fields);
      default ->
          layered(
              Syntax.match(
                  LAYERED, fields, ":pbkdf2-legacyB:!sha512:iterations:length!salt!salt!key"));
    };
  }

  /** Some versions salted type A just as type B. */
  private static Reading md5(Matcher parts) {
    byte[] digest = Syntax.hex(parts.group(2), "the digest");
    return parts.group(1) == null
        ? Readings.digest(DigestAlgorithm.MD5, false, 1, new byte[0], digest)
        : Recipe.parse(SALTED_MD5).salted(parts.group(1).getBytes(UTF_8)).reading(digest);
  }

  private static Reading pbkdf2(Matcher parts) {
    return Readings.pbkdf2(
        Readings.algorithm(parts.group(1)),
        Syntax.number(parts.group(2), "the iteration count"),
        Syntax.base64(parts.group(4), "the salt"),
        key(parts.group(5), parts.group(3)));
  }

  private static Reading bcrypt(Matcher parts) {
    String cost = (parts.group(1).length() == 1 ? "0" : "") + parts.group(1);
    return BcryptFormat.read("$2y$" + cost + "$" + parts.group(2) + parts.group(3));
  }

  /** What wrapOldPasswords.php makes: PBKDF2 of the old hash's hex. */
  private static Reading layered(Matcher parts) {
    byte[] key = key(parts.group(6), parts.group(3));
    String recipe =
        "pbkdf2_%s(%s,$s2,%s,%s)"
            .formatted(
                parts.group(1),
                parts.group(4).isEmpty() ? "md5($p)" : SALTED_MD5,
                Syntax.number(parts.group(2), "the iteration count"),
                key.length);
    return Recipe.parse(recipe)
        .salted(parts.group(4).getBytes(UTF_8), Syntax.base64(parts.group(5), "the salt"))
        .reading(key);
  }

  private static byte[] key(String base64, String length) {
    long bytes = Math.min(Syntax.number(length, "the length"), Integer.MAX_VALUE);
    return Readings.sized(Syntax.base64(base64, "the key"), (int) bytes);
  }
}
