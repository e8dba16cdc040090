package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.UnixCrypt;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The strings that Ory Kratos imports. Auth0 takes its PBKDF2 strings too. */
final class OryFormats {
  private static final String PASSWORD = "{PASSWORD}";
  private static final String FIELD = "\\$([^$]*)";

  /** No logarithm of N is this large, so such an ln is Ory's, which is N itself. */
  static final String LARGE_LN = "ln=(?:64|[1-9][0-9]{2,}),";

  static final List<Format> ALL =
      List.of(
          PatternFormat.of(
              "ory-pbkdf2",
              "\\$pbkdf2-(sha1|sha256|sha512)\\$i=([0-9]+),l=",
              "([0-9]+)" + FIELD + FIELD,
              "$pbkdf2-sha256$i=,l=$salt$digest",
              OryFormats::pbkdf2),
          new OryScrypt(),
          new OryCrypt(),
          PatternFormat.of(
              "ory-digest",
              "\\$(md5|sha1|sha256|sha512)\\$(?=pf=|(?<=md5\\$)[^$,]*$)",
              "(?:pf=([^$]*)" + FIELD + "\\$)?([^$]*)",
              "$sha256$pf=template$salt$digest",
              OryFormats::digest),
          PatternFormat.of(
              "ory-hmac",
              "\\$hmac-(md4|md5|sha1|sha224|sha256|sha384|sha512)\\$",
              "([^$]*)" + FIELD,
              "$hmac-sha256$digest$key",
              OryFormats::hmac));

  private OryFormats() {}

  /** Some producers count l in bits. */
  private static Reading pbkdf2(Matcher parts) {
    byte[] key = Syntax.base64(parts.group(5), "the digest");
    long length = Syntax.number(parts.group(3), "l");
    if (length != key.length && (length != 8L * key.length || key.length < 16)) {
      throw SaltmillException.malformed("the digest does not have the length that l gives");
    }
    return Readings.pbkdf2(
        Readings.algorithm(parts.group(1)),
        Syntax.number(parts.group(2), "the iteration count"),
        Syntax.base64(parts.group(4), "the salt"),
        key);
  }

  private static Reading digest(Matcher parts) {
    DigestAlgorithm algorithm = Readings.algorithm(parts.group(1));
    byte[] digest =
        Readings.sized(Syntax.base64(parts.group(4), "the digest"), algorithm.outputBytes());
    if (parts.group(2) == null) {
      return Readings.digest(algorithm, false, 1, new byte[0], digest);
    }
    String[] sides = bytesAsText(parts.group(2), "the template").split(Pattern.quote(PASSWORD), -1);
    if (sides.length != 2) {
      throw SaltmillException.malformed("its template must have " + PASSWORD + " once");
    }
    String salt = bytesAsText(parts.group(3), "the salt");
    byte[] before = sides[0].replace("{SALT}", salt).getBytes(ISO_8859_1);
    byte[] after = sides[1].replace("{SALT}", salt).getBytes(ISO_8859_1);
    if (before.length > 0 && after.length > 0) {
      return Recipe.parse(algorithm.id() + "($s.$p.$s2)").salted(before, after).reading(digest);
    }
    return Readings.digest(
        algorithm, before.length > 0, 1, before.length > 0 ? before : after, digest);
  }

  private static String bytesAsText(String base64, String what) {
    return new String(Syntax.base64(base64, what), ISO_8859_1);
  }

  /** The digest is Base64 of hex, and the key is in the string. */
  private static Reading hmac(Matcher parts) {
    return Recipe.parse("hmac_" + parts.group(1) + "($s,$p)")
        .salted(Syntax.base64(parts.group(3), "the key"))
        .reading(Syntax.hex(bytesAsText(parts.group(2), "the digest"), "the digest"));
  }

  private static final class OryScrypt implements Format {
    private static final Pattern START = Pattern.compile("\\$scrypt\\$" + LARGE_LN);
    private static final Pattern SHAPE =
        Pattern.compile("\\$scrypt\\$ln=([0-9]+),r=([0-9]+),p=([0-9]+)" + FIELD + FIELD);

    @Override
    public String id() {
      return "ory-scrypt";
    }

    @Override
    public boolean recognizes(String text) {
      return START.matcher(text).lookingAt();
    }

    /** Ory pads its Base64, and passlib and Saltmill do not. */
    @Override
    public boolean claims(String text, FormatOptions options) {
      return text.startsWith("$scrypt$") && text.endsWith("=");
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      Matcher parts = Syntax.match(SHAPE, text, "$scrypt$ln=N,r=,p=$salt$digest");
      return Readings.scrypt(
          parts.group(1),
          parts.group(2),
          parts.group(3),
          Syntax.base64(parts.group(4), "the salt"),
          Syntax.base64(parts.group(5), "the digest"));
    }
  }

  /** A string of crypt(3) with its scheme's name in place of the number. */
  private static final class OryCrypt implements Format {
    private static final Pattern START = Pattern.compile("\\$(md5|sha256|sha512)-crypt\\$");

    @Override
    public String id() {
      return "ory-crypt";
    }

    @Override
    public boolean recognizes(String text) {
      return START.matcher(text).lookingAt() && !isPhcString(text);
    }

    @Override
    public boolean claims(String text, FormatOptions options) {
      return START.matcher(text).lookingAt();
    }

    /** Saltmill writes SHA-crypt like this, in Base64, when the salt is text beyond ASCII. */
    private static boolean isPhcString(String text) {
      try {
        Reading reading = new PhcFormat().read(text, FormatOptions.NONE);
        byte[] salt = reading.setting().salt();
        return Arrays.equals(salt, new String(salt, UTF_8).getBytes(UTF_8));
      } catch (SaltmillException e) {
        return false;
      }
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      Matcher start = START.matcher(text);
      if (!start.lookingAt()) {
        throw SaltmillException.malformed("it does not have the shape $sha512-crypt$salt$digest");
      }
      UnixCrypt scheme = UnixCrypt.valueOf(start.group(1).toUpperCase(Locale.ROOT));
      return new UnixCryptFormat(scheme)
          .read(scheme.prefix() + text.substring(start.end()), options);
    }
  }
}
