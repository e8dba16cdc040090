package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.UnixCrypt;
import dev.saltmill.scheme.Parameters;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;

/** The labels of RFC 2307 and of OpenLDAP's modules, most of which Dovecot shares. */
final class LdapFormats {
  /** Spring has this label too, in lower case and before hex, which is never padded. */
  static final String SPRING_SHA256 = "\\{sha256\\}(?!.{43}=$)";

  /** The order in which MD5-crypt's string has the bytes of its digest. */
  private static final int[] MD5_CRYPT_ORDER = {
    12, 6, 0, 13, 7, 1, 14, 8, 2, 15, 9, 3, 5, 10, 4, 11
  };

  static final List<Format> USUAL =
      List.of(
          plain("sha", Labelled.start("SHA1?"), DigestAlgorithm.SHA1),
          salted("ssha", DigestAlgorithm.SHA1),
          salted("ssha256", DigestAlgorithm.SHA256),
          salted("ssha512", DigestAlgorithm.SHA512));

  static final List<Format> OTHERS =
      List.of(
          plain("md5", Labelled.start("MD5|LDAP-MD5|PLAIN-MD5"), DigestAlgorithm.MD5),
          plain(
              "sha256",
              "(?!" + SPRING_SHA256 + ")" + Labelled.start("SHA256"),
              DigestAlgorithm.SHA256),
          plain("sha384", Labelled.start("SHA384"), DigestAlgorithm.SHA384),
          plain("sha512", Labelled.start("SHA512"), DigestAlgorithm.SHA512),
          salted("smd5", DigestAlgorithm.MD5),
          salted("ssha384", DigestAlgorithm.SHA384),
          md5Crypt("apr1", UnixCrypt.APR1),
          md5Crypt("bsdmd5", UnixCrypt.MD5),
          // After {PBKDF2}, Dovecot has $1$, and Spring has no dollar sign at all.
          PatternFormat.of(
              "ldap-pbkdf2",
              "(?i:\\{PBKDF2(?:-(SHA1|SHA256|SHA512)\\}|\\}(?=[0-9]+\\$)))",
              "([^$]*)\\$([^$]*)\\$([^$]*)",
              "{PBKDF2-SHA256}iterations$salt$digest",
              LdapFormats::pbkdf2),
          PatternFormat.of(
              "ldap-ns-mta-md5",
              "(?i:\\{NS-MTA-MD5\\})",
              "(.{32})([!-~]{32})",
              "{NS-MTA-MD5}, 32 hex digits and 32 characters of salt",
              LdapFormats::netscape));

  private LdapFormats() {}

  private static Format plain(String name, String start, DigestAlgorithm digest) {
    return Labelled.format(
        "ldap-" + name,
        start,
        text ->
            Readings.digest(
                digest, false, 1, new byte[0], Labelled.digest(text, digest.outputBytes())));
  }

  private static Format salted(String name, DigestAlgorithm digest) {
    return salted(
        name,
        digest.outputBytes(),
        (salt, value) -> Readings.digest(digest, false, 1, salt, value));
  }

  private static Format salted(
      String name, int digestBytes, BiFunction<byte[], byte[], Reading> reader) {
    return Labelled.format(
        "ldap-" + name, Labelled.start(name), text -> Labelled.salted(text, digestBytes, reader));
  }

  private static Format md5Crypt(String name, UnixCrypt scheme) {
    return salted(
        name,
        MD5_CRYPT_ORDER.length,
        (salt, digest) -> {
          byte[] ordered = new byte[digest.length];
          for (int i = 0; i < ordered.length; i++) {
            ordered[i] = digest[MD5_CRYPT_ORDER[i]];
          }
          return Reading.of(scheme.id(), Parameters.NONE, salt, ordered);
        });
  }

  private static Reading pbkdf2(Matcher parts) {
    DigestAlgorithm digest =
        parts.group(1) == null ? DigestAlgorithm.SHA1 : Readings.algorithm(parts.group(1));
    return PasslibFormats.readPbkdf2(digest, parts.group(2), parts.group(3), parts.group(4));
  }

  /** The salt is on both sides of the password. */
  private static Reading netscape(Matcher parts) {
    return Recipe.parse("md5($s.'Y'.$p.unhex('f7').$s)")
        .salted(parts.group(2).getBytes(US_ASCII))
        .reading(Syntax.hex(parts.group(1), "the digest"));
  }
}
