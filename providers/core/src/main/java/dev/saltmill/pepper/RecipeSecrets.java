package dev.saltmill.pepper;

import java.util.regex.Pattern;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/**
 * How a keystore holds the site secrets of old systems, which recipes call {@code $k}. Each is a
 * secret-key entry under an alias that no pepper key can have.
 */
public final class RecipeSecrets {
  /** The secret that a hash needs unless it names another. */
  public static final String DEFAULT_NAME = "default";

  /** What a name may be: up to 32 lower-case letters, digits and hyphens. */
  public static final Pattern NAME = Pattern.compile("[a-z0-9-]{1,32}");

  /** An entry's alias is this, then the secret's name. */
  public static final String ALIAS_PREFIX = "recipe-secret:";

  private RecipeSecrets() {}

  /**
   * Makes the key that a keystore can hold for a secret.
   *
   * @param secret its bytes, which are copied; not empty
   * @return the key to store under {@link #ALIAS_PREFIX} and a name
   */
  public static SecretKey keyOf(byte[] secret) {
    // PKCS#12 wants an algorithm that it knows, and an HMAC key may have any length.
    return new SecretKeySpec(secret, "HmacSHA256");
  }
}
