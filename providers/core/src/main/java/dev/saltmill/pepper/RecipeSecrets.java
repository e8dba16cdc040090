package dev.saltmill.pepper;

import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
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
   * Finds the secrets in a keystore.
   *
   * @param store a loaded keystore
   * @param password the password of its keys, which is not kept
   * @return the secrets by name, in order
   * @throws GeneralSecurityException if one cannot be read with this password
   */
  public static Map<String, SecretKey> in(KeyStore store, char[] password)
      throws GeneralSecurityException {
    var found = new TreeMap<String, SecretKey>();
    for (String alias : Collections.list(store.aliases())) {
      if (alias.startsWith(ALIAS_PREFIX)
          && store.getKey(alias, password) instanceof SecretKey key) {
        found.put(alias.substring(ALIAS_PREFIX.length()), key);
      }
    }
    return found;
  }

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
