package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Crypt64;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.Phpass;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** phpass, as WordPress and phpBB store it, and WordPress 6.8's bcrypt. */
enum WordPressFormats implements Format {
  PHPASS,
  BCRYPT;

  private static final Pattern PHPASS_SHAPE =
      Pattern.compile("\\$[PH]\\$(%1$s)([!-~]{8})(%1$s{22})".formatted(Crypt64.CHAR));
  private static final Dialect HMAC =
      new PreHash(
          "hmac",
          (password, setting) ->
              DigestAlgorithm.SHA384.hmac("wp-sha384".getBytes(US_ASCII), password),
          PreHash::base64);
  private static final Dialect PHPASS_FORM = new PhpInput("wp-phpass-form", true, null);
  private static final Dialect BCRYPT_PLAIN = new PhpInput("wp", false, HMAC);
  private static final Dialect BCRYPT_FORM = new PhpInput("wp-form", true, HMAC);

  @Override
  public String id() {
    return this == PHPASS ? "phpass" : "wordpress-bcrypt";
  }

  @Override
  public boolean recognizes(String text) {
    return this == PHPASS
        ? text.startsWith("$P$") || text.startsWith("$H$")
        : text.startsWith("$wp$");
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    boolean form = PhpInput.isAskedFor(options);
    if (this == BCRYPT) {
      return BcryptFormat.read(recognizes(text) ? text.substring("$wp".length()) : "")
          .via(form ? BCRYPT_FORM : BCRYPT_PLAIN);
    }
    Matcher parts = Syntax.match(PHPASS_SHAPE, text, "$P$ and 31 characters");
    Reading reading =
        Reading.of(
            Phpass.MD5.id(),
            Parameters.of("cost", Crypt64.number(parts.group(1))),
            parts.group(2).getBytes(US_ASCII),
            Crypt64.decode(parts.group(3)));
    return form ? reading.via(PHPASS_FORM) : reading;
  }

  @Override
  public Set<String> options() {
    return Set.of(PhpInput.OPTION);
  }

  @Override
  public List<Dialect> dialects() {
    return this == PHPASS ? List.of(PHPASS_FORM) : List.of(BCRYPT_PLAIN, BCRYPT_FORM);
  }

  @Override
  public Optional<String> write(Setting setting, byte[] digest) {
    if (!setting.scheme().equals(id())) {
      return Optional.empty();
    }
    char cost = Crypt64.ALPHABET.charAt(setting.parameters().getInt("cost"));
    return Optional.of(
        "$P$" + cost + new String(setting.salt(), US_ASCII) + Crypt64.encode(digest));
  }
}
