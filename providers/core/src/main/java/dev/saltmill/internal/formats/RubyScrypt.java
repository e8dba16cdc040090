package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.scheme.Setting;
import java.util.regex.Matcher;

/** Ruby's scrypt gem, and the dialect of its first version: the SHA-1 of a long key. */
final class RubyScrypt implements Dialect {
  private static final Dialect OLD_STYLE = new RubyScrypt();
  private static final int OLD_SALT_CHARS = 40;
  private static final int OLD_KEY_BYTES = 256;

  static final Format FORMAT =
      NamedFormat.of(
          "ruby-scrypt",
          "(%1$s%1$s%1$s(\\p{XDigit}{16,64}))\\$(.{32,})".formatted("(\\p{XDigit}{1,15})\\$"),
          "N$r$p$salt$digest, all in hex",
          RubyScrypt::read,
          OLD_STYLE);

  private RubyScrypt() {}

  private static Reading read(Matcher parts) {
    byte[] digest = Syntax.hex(parts.group(6), "the digest");
    String salt = parts.group(5);
    if (salt.length() == OLD_SALT_CHARS) {
      Setting setting =
          scrypt(parts, parts.group(1).getBytes(US_ASCII), new byte[OLD_KEY_BYTES]).setting();
      return new Reading(setting, OLD_STYLE, Readings.sized(digest, 20));
    }
    // The gem drops leading zero bytes, and Ruby fills up a last half byte.
    String significant = salt.replaceFirst("^(00)+", "");
    String whole = significant + "0".repeat(significant.length() % 2);
    return scrypt(parts, Syntax.hex(whole, "the salt"), digest);
  }

  private static Reading scrypt(Matcher parts, byte[] salt, byte[] key) {
    return Readings.scrypt(decimal(parts, 2), decimal(parts, 3), decimal(parts, 4), salt, key);
  }

  private static String decimal(Matcher parts, int group) {
    return Long.toString(Long.parseLong(parts.group(group), 16));
  }

  @Override
  public String id() {
    return "sha1-of-key";
  }

  @Override
  public byte[] finish(byte[] output) {
    return DigestAlgorithm.SHA1.create().digest(output);
  }
}
