package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.OneTimePassword;
import dev.saltmill.scheme.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The password schemes that Dovecot has beside those of {@link LdapFormats}. */
final class DovecotFormats {
  private static final Dialect SCRAM_SHA1 = new Scram(DigestAlgorithm.SHA1);
  private static final Dialect SCRAM_SHA256 = new Scram(DigestAlgorithm.SHA256);
  private static final Map<String, Long> OTP_DIGESTS = Map.of("sha1", 1L, "md4", 4L, "md5", 5L);

  static final List<Format> ALL =
      List.of(
          PatternFormat.of(
              "dovecot-pbkdf2",
              "(?i:\\{PBKDF2\\})\\$",
              "1\\$([^$]*)\\$([^$]*)\\$([^$]*)",
              "{PBKDF2}$1$salt$iterations$digest",
              parts ->
                  Readings.pbkdf2(
                      DigestAlgorithm.SHA1,
                      Syntax.number(parts.group(2), "the iteration count"),
                      parts.group(1).getBytes(UTF_8),
                      Readings.sized(Syntax.hex(parts.group(3), "the digest"), 20))),
          PatternFormat.of(
              "dovecot-scram",
              "(?i:\\{SCRAM-(SHA-1|SHA-256)\\})",
              "([^,]*),([^,]*),([^,]*),([^,]*)",
              "{SCRAM-SHA-256}iterations,salt,StoredKey,ServerKey",
              DovecotFormats::scram,
              SCRAM_SHA1,
              SCRAM_SHA256),
          PatternFormat.of(
              "dovecot-otp",
              "(?i:\\{(?:OTP|SKEY)\\})",
              "(?i)(md4|md5|sha1) ([0-9]+) ([a-z0-9]{1,16}) (.*)",
              "{OTP}algorithm sequence seed digest",
              DovecotFormats::otp),
          new DigestMd5(),
          unsalted("CRAM-MD5|HMAC-MD5", UnsaltedValue.CRAM_MD5),
          Labelled.format(
              "dovecot-md4",
              Labelled.start("PLAIN-MD4"),
              text -> Recipe.parse("md4($p)").unsalted().reading(Labelled.digest(text, 16))),
          unsalted("NTLM", UnsaltedValue.NTLM),
          unsalted("LANMAN", UnsaltedValue.LANMAN),
          unsalted("RPA", UnsaltedValue.RPA));

  private DovecotFormats() {}

  private static Format unsalted(String names, UnsaltedValue kind) {
    return Labelled.format(
        "dovecot-" + kind.id(),
        Labelled.start(names),
        text -> kind.reading(Labelled.digest(text, kind.valueBytes())),
        kind);
  }

  /** The ServerKey checks a password just as the StoredKey does, so it is not kept. */
  private static Reading scram(Matcher parts) {
    DigestAlgorithm digest = Readings.algorithm(parts.group(1));
    Readings.sized(Syntax.base64(parts.group(5), "the ServerKey"), digest.outputBytes());
    return Readings.pbkdf2(
            digest,
            Syntax.number(parts.group(2), "the iteration count"),
            Syntax.base64(parts.group(3), "the salt"),
            Readings.sized(Syntax.base64(parts.group(4), "the StoredKey"), digest.outputBytes()))
        .via(digest == DigestAlgorithm.SHA1 ? SCRAM_SHA1 : SCRAM_SHA256);
  }

  private static Reading otp(Matcher parts) {
    long digest = OTP_DIGESTS.getOrDefault(parts.group(1).toLowerCase(Locale.ROOT), 0L);
    return Reading.of(
        OneTimePassword.ID,
        Parameters.of("digest", digest).and("i", Syntax.number(parts.group(2), "the sequence")),
        parts.group(3).toLowerCase(Locale.ROOT).getBytes(US_ASCII),
        Syntax.hex(parts.group(4), "the digest"));
  }

  /** RFC 5802's StoredKey. Unlike PostgreSQL, Dovecot leaves out SASLprep. */
  private record Scram(DigestAlgorithm digest) implements Dialect {
    @Override
    public String id() {
      return "scram-" + digest.id();
    }

    @Override
    public byte[] finish(byte[] output) {
      byte[] clientKey = digest.hmac(output, "Client Key".getBytes(US_ASCII));
      byte[] storedKey = digest.create().digest(clientKey);
      Arrays.fill(clientKey, (byte) 0);
      return storedKey;
    }
  }

  /** MD5 of {@code user:realm:password}, where the realm follows the last @ of the login name. */
  private static final class DigestMd5 implements Format {
    private static final Pattern START = Pattern.compile(Labelled.start("DIGEST-MD5"));

    @Override
    public String id() {
      return "dovecot-digest-md5";
    }

    @Override
    public boolean recognizes(String text) {
      return START.matcher(text).lookingAt();
    }

    @Override
    public Set<String> options() {
      return Set.of("user");
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      byte[] digest = Labelled.digest(text, DigestAlgorithm.MD5.outputBytes());
      String login =
          options
              .find("user")
              .orElseThrow(
                  () ->
                      FormatOptions.invalid(
                          "user",
                          "is missing; a {DIGEST-MD5} hash needs the login name, with the format "
                              + id()));
      int at = login.lastIndexOf('@');
      String userAndRealm =
          at < 0 ? login + "::" : login.substring(0, at) + ":" + login.substring(at + 1) + ":";
      return Readings.digest(DigestAlgorithm.MD5, true, 1, userAndRealm.getBytes(UTF_8), digest);
    }
  }
}
