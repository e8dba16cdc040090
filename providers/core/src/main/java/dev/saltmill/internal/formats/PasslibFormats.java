package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Crypt64;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.Scrypt;
import dev.saltmill.scheme.Setting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.jcajce.provider.digest.SHA256;

/** Python's passlib. */
final class PasslibFormats {
  private static final Dialect SHA256 =
      new PreHash(
          "base64-sha256",
          (password, setting) -> DigestAlgorithm.SHA256.create().digest(password),
          PreHash::base64);
  private static final Dialect HMAC =
      new PreHash(
          "passlib-v2",
          (password, setting) ->
              DigestAlgorithm.SHA256.hmac(
                  BcryptFormat.encode(setting.salt()).getBytes(US_ASCII), password),
          PreHash::base64);

  static final List<Format> ALL =
      List.of(
          pbkdf2("pbkdf2", DigestAlgorithm.SHA1),
          pbkdf2("pbkdf2-sha256", DigestAlgorithm.SHA256),
          pbkdf2("pbkdf2-sha512", DigestAlgorithm.SHA512),
          new ScryptFormat(),
          PatternFormat.of(
              "passlib-bcrypt-sha256",
              "\\$bcrypt-sha256\\$",
              "(?:(v=2,t=2b,r=)|2[ab],)([0-9]{1,2})\\$(%1$s{22})\\$(%1$s{31})"
                  .formatted(Crypt64.CHAR),
              "$bcrypt-sha256$v=2,t=2b,r=cost$salt$digest",
              parts ->
                  BcryptFormat.read(parts.group(2), parts.group(3), parts.group(4))
                      .via(parts.group(1) == null ? SHA256 : HMAC),
              SHA256,
              HMAC));

  private PasslibFormats() {}

  private static Format pbkdf2(String name, DigestAlgorithm digest) {
    // With "i=" before the count it is a plain PHC string instead.
    return PatternFormat.of(
        "passlib-pbkdf2-" + digest.id(),
        "\\$" + name + "\\$(?!i=)",
        "([^$]*)\\$([^$]*)\\$([^$]*)",
        "$" + name + "$rounds$salt$digest",
        parts -> readPbkdf2(digest, parts.group(1), parts.group(2), parts.group(3)));
  }

  /** Base64 with a dot for the plus sign, which OpenLDAP took from passlib. */
  static Reading readPbkdf2(DigestAlgorithm digest, String rounds, String salt, String key) {
    return Readings.pbkdf2(
        digest,
        Syntax.number(rounds, "the round count"),
        Syntax.base64(salt.replace('.', '+'), "the salt"),
        Readings.sized(Syntax.base64(key.replace('.', '+'), "the digest"), digest.outputBytes()));
  }

  /** The plain PHC string, which Saltmill writes for scrypt too. */
  private static final class ScryptFormat implements Format {
    private static final Pattern START =
        Pattern.compile("\\$scrypt\\$(?!" + OryFormats.LARGE_LN + ")");

    private final Format phc = new PhcFormat();

    @Override
    public String id() {
      return "passlib-scrypt";
    }

    @Override
    public boolean recognizes(String text) {
      return START.matcher(text).lookingAt();
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      return phc.read(text, options);
    }

    @Override
    public Optional<String> write(Setting setting, byte[] digest) {
      return setting.scheme().equals(Scrypt.ID) ? phc.write(setting, digest) : Optional.empty();
    }
  }
}
