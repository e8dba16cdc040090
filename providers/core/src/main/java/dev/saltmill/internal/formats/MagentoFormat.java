package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.SaltedDigest;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Magento's {@code digest:salt:version[:version...]}, and Magento 1's, which has no version. */
final class MagentoFormat implements Format {
  private static final Pattern SHAPE = Pattern.compile("([^:]*)(?::([^:]*)(?::(.*))?)?");
  private static final Pattern VERSION = Pattern.compile("[012]|3_([0-9]{1,4})_([0-9]+)_([0-9]+)");
  private static final int ARGON2_SALT_BYTES = 16;

  /** The migration tool puts a version after Magento 1's bcrypt strings too. */
  private static final Pattern BCRYPT = Pattern.compile("(\\$2[aby]\\$[^:]*):[01]");

  private static final Map<Integer, DigestAlgorithm> UNVERSIONED =
      Map.of(16, DigestAlgorithm.MD5, 32, DigestAlgorithm.SHA256, 64, DigestAlgorithm.SHA512);

  @Override
  public String id() {
    return "magento";
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public boolean claims(String text, FormatOptions options) {
    return BCRYPT.matcher(text).matches();
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher bcrypt = BCRYPT.matcher(text);
    if (bcrypt.matches()) {
      return BcryptFormat.read(bcrypt.group(1));
    }
    Matcher parts = Syntax.match(SHAPE, text, "digest:salt:version");
    byte[] digest = Syntax.hex(parts.group(1), "the digest");
    byte[] salt = parts.group(2) == null ? new byte[0] : parts.group(2).getBytes(UTF_8);
    if (parts.group(3) == null) {
      return unversioned(digest, salt);
    }
    List<Step> steps =
        Stream.of(parts.group(3).split(":", -1)).map(version -> step(version, salt)).toList();
    if (steps.size() == 1) {
      Setting only = steps.get(0).setting();
      return new Reading(only, null, Readings.sized(digest, only.outputBytes()));
    }
    // Magento upgrades a hash in place: each step takes the hex of the one before.
    String recipe = "$p";
    for (Step step : steps) {
      recipe = step.around().apply(recipe);
    }
    return Recipe.parse(recipe).salted(salt, argon2Salt(salt)).reading(digest);
  }

  private static Reading unversioned(byte[] digest, byte[] salt) {
    DigestAlgorithm algorithm = UNVERSIONED.get(digest.length);
    // With no colon, a longer string would be what a column left of a later hash.
    if (algorithm == null || (salt.length == 0 && algorithm != DigestAlgorithm.MD5)) {
      throw SaltmillException.malformed("it has no version, and is not a hash of Magento 1");
    }
    return Readings.digest(algorithm, true, 1, salt, digest);
  }

  /** One version, as a setting for when it stands alone and as a call around a recipe. */
  private record Step(Setting setting, UnaryOperator<String> around) {}

  private static Step step(String version, byte[] salt) {
    Matcher parts = Syntax.match(VERSION, version, "0, 1, 2 or 3_length_passes_bytes in a version");
    return switch (version) {
      case "0" -> digestStep(DigestAlgorithm.MD5, salt);
      case "1" -> digestStep(DigestAlgorithm.SHA256, salt);
      case "2" -> argon2Step(salt, 65536, 2, 32);
      default ->
          argon2Step(
              salt,
              Syntax.number(parts.group(3), "the memory") / 1024,
              Syntax.number(parts.group(2), "the number of passes"),
              Integer.parseInt(parts.group(1)));
    };
  }

  private static Step digestStep(DigestAlgorithm digest, byte[] salt) {
    return new Step(
        new Setting(digest.id(), SaltedDigest.parameters(true, 1), salt, digest.outputBytes()),
        inner -> digest.id() + "($s." + inner + ")");
  }

  private static Step argon2Step(byte[] salt, long kibibytes, long passes, int outputBytes) {
    if (salt.length == 0) {
      throw SaltmillException.malformed("it has a version of Argon2 and no salt");
    }
    Parameters parameters = Parameters.of("m", kibibytes).and("t", passes).and("p", 1);
    return new Step(
        new Setting(Argon2.ID.id(), parameters, argon2Salt(salt), outputBytes),
        inner -> "argon2id(%s,$s2,%s,%s,1,%s)".formatted(inner, kibibytes, passes, outputBytes));
  }

  private static byte[] argon2Salt(byte[] salt) {
    return salt.length == 0 ? salt : Readings.repeated(salt, ARGON2_SALT_BYTES);
  }
}
