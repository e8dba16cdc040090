package dev.saltmill.internal.formats;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * ASP.NET's Membership provider: the digest alone, with its salt in another column, or {@code
 * digest|format|salt} as the migration to Identity joins them.
 */
final class AspNetMembershipFormat implements Format {
  private static final Pattern SHAPE = Pattern.compile("([^|]*)(?:\\|([0-2])\\|([^|]*))?");
  private static final String HASHED = "1";
  private static final int USUAL_SALT_BYTES = 16;
  private static final Map<String, Algorithm> ALGORITHMS = algorithms();

  private record Algorithm(DigestAlgorithm digest, boolean keyed) {}

  private static Map<String, Algorithm> algorithms() {
    var names = new HashMap<String, Algorithm>();
    for (String name : List.of("md5", "sha1", "sha256", "sha384", "sha512")) {
      names.put(name, new Algorithm(Readings.algorithm(name), false));
      names.put("hmac" + name, new Algorithm(Readings.algorithm(name), true));
    }
    return Map.copyOf(names);
  }

  @Override
  public String id() {
    return "aspnet-membership";
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public Set<String> options() {
    return Set.of("algorithm", "salt");
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher parts = Syntax.match(SHAPE, text, "digest, or digest|1|salt");
    if (parts.group(2) != null && !parts.group(2).equals(HASHED)) {
      throw new SaltmillException(
          Reason.UNRECOGNIZED_HASH,
          "the row holds a password in plain text or encrypted, and not a hash; have ASP.NET"
              + " give you the password, and hash that");
    }
    Algorithm algorithm = options.choose("algorithm", ALGORITHMS);
    DigestAlgorithm digest = algorithm.digest();
    byte[] value =
        Readings.sized(Syntax.base64(parts.group(1), "the digest"), digest.outputBytes());
    byte[] salt =
        parts.group(3) == null
            ? options.get("salt", given -> salt(given, "it"))
            : salt(parts.group(3), "the salt");
    return algorithm.keyed()
        ? hmac(digest, salt).reading(value)
        : Recipe.parse(digest.id() + "($s.utf16le($p))").salted(salt).reading(value);
  }

  private static byte[] salt(String text, String what) {
    if (text.isEmpty()) {
      throw SaltmillException.malformed(what + " is empty");
    }
    return Syntax.base64(text, what);
  }

  /** The key is the salt, repeated to the digest's block. A wrap records the usual salt once. */
  private static BoundRecipe hmac(DigestAlgorithm digest, byte[] salt) {
    int keyBytes = digest.outputBytes() > 32 ? 128 : 64;
    byte[] unit = salt.length == USUAL_SALT_BYTES ? salt : Readings.repeated(salt, keyBytes);
    String key = "$s.".repeat(keyBytes / unit.length - 1) + "$s";
    return Recipe.parse("hmac_" + digest.id() + "(" + key + ",utf16le($p))").salted(unit);
  }
}
