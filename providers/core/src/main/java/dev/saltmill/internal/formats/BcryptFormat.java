package dev.saltmill.internal.formats;

import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.StrictBase64;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Bcrypt;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** bcrypt's own string. Revisions 2a, 2b and 2y agree on every UTF-8 password. */
final class BcryptFormat implements Format {
  private static final Pattern PREFIX = Pattern.compile("\\$2[aby]\\$");
  private static final Pattern SHAPE =
      Pattern.compile("\\$2[aby]\\$([0-9]{2})\\$([./A-Za-z0-9]{22})([./A-Za-z0-9]{31})");
  private static final String ALPHABET =
      "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  private static final String STANDARD =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

  @Override
  public String id() {
    return Bcrypt.ID;
  }

  @Override
  public boolean recognizes(String text) {
    return PREFIX.matcher(text).lookingAt();
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    return read(text);
  }

  static Reading read(String text) {
    Matcher parts = Syntax.match(SHAPE, text, "$2b$cost$ and 53 characters of ./A-Za-z0-9");
    return read(parts.group(1), parts.group(2), parts.group(3));
  }

  /** Reads parts whose length and alphabet have been checked. */
  static Reading read(String cost, String salt, String digest) {
    return Reading.of(
        Bcrypt.ID,
        Parameters.of("cost", Syntax.number(cost, "the cost")),
        decode(salt),
        decode(digest));
  }

  @Override
  public Optional<String> write(Setting setting, byte[] digest) {
    if (!setting.scheme().equals(Bcrypt.ID)) {
      return Optional.empty();
    }
    long cost = setting.parameters().get("cost");
    return Optional.of(
        String.format(Locale.ROOT, "$2b$%02d$%s%s", cost, encode(setting.salt()), encode(digest)));
  }

  static String encode(byte[] bytes) {
    return translate(Syntax.base64(bytes), STANDARD, ALPHABET);
  }

  /** Ignores stray bits in the last character, which some old producers left in the salt. */
  private static byte[] decode(String text) {
    return StrictBase64.decode(translate(text, ALPHABET, STANDARD));
  }

  private static String translate(String text, String from, String to) {
    var translated = new StringBuilder(text.length());
    text.chars().forEach(c -> translated.append(to.charAt(from.indexOf(c))));
    return translated.toString();
  }
}
