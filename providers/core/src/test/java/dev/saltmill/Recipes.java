package dev.saltmill;

import static dev.saltmill.Mills.CHEAP;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** Hashes read through a recipe. */
final class Recipes {
  private Recipes() {}

  /** {@code more} is further options, each a name and then its value. */
  static StoredHash read(Saltmill saltmill, String hash, String recipe, String... more) {
    var options = new HashMap<>(Map.of("recipe", recipe));
    for (int i = 0; i < more.length; i += 2) {
      options.put(more[i], more[i + 1]);
    }
    return saltmill.read(hash, "recipe", options);
  }

  static StoredHash read(String hash, String recipe, String... more) {
    return read(CHEAP, hash, recipe, more);
  }

  static boolean signsIn(Saltmill saltmill, String password, StoredHash stored) {
    try (Password secret = Password.of(password)) {
      return saltmill.planVerify(secret, stored).run().valid();
    }
  }

  static boolean signsIn(String password, StoredHash stored) {
    return signsIn(CHEAP, password, stored);
  }

  static String upgraded(StoredHash stored) {
    return CHEAP.planUpgrade(stored).job().run().hash();
  }

  /** From Bouncy Castle's own reader and writer of these strings. */
  static String bcrypt(String input) {
    return OpenBSDBCrypt.generate(input.getBytes(UTF_8), new byte[16], 4);
  }

  /** From the JDK. */
  static String hex(String algorithm, String input) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(algorithm).digest(input.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
