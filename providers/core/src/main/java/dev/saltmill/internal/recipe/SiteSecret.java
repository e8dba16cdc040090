package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.pepper.RecipeSecrets;
import java.util.Arrays;

/**
 * The $k of one hash.
 *
 * @param name what the keystore calls it
 * @param check a hint at the secret that the hash was recorded with, or empty
 * @param value the secret, or empty while it is not at hand
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SiteSecret(String name, byte[] check, byte[] value) {
  static final SiteSecret UNNAMED =
      new SiteSecret(RecipeSecrets.DEFAULT_NAME, new byte[0], new byte[0]);

  /**
   * The check is the same in every row, so a whole table gives away 16 bits of the secret. A secret
   * of this length can spare them. A shorter one may be guessable, and gets no check.
   */
  private static final int MIN_CHECKED_BYTES = 32;

  private static final int CHECK_BYTES = 2;

  SiteSecret {
    if (!RecipeSecrets.NAME.matcher(name).matches()) {
      throw SaltmillException.malformed("a secret's name is up to 32 of a-z, 0-9 and -");
    }
    if (check.length != 0 && check.length != CHECK_BYTES) {
      throw SaltmillException.malformed("a secret's check has 2 bytes");
    }
  }

  boolean isAtHand() {
    return value.length > 0;
  }

  SiteSecret with(byte[] newValue) {
    return new SiteSecret(name, check, newValue);
  }

  /** As a new record of the hash has it. */
  SiteSecret checked() {
    return new SiteSecret(name, checkOfValue(), value);
  }

  boolean failsCheck() {
    return check.length > 0 && !Arrays.equals(check, checkOfValue());
  }

  private byte[] checkOfValue() {
    return value.length < MIN_CHECKED_BYTES
        ? new byte[0]
        : Arrays.copyOf(
            DigestAlgorithm.SHA256.hmac(value, "saltmill/v1/secret".getBytes(UTF_8)), CHECK_BYTES);
  }

  @Override
  public String toString() {
    return "SiteSecret[" + name + "]";
  }
}
