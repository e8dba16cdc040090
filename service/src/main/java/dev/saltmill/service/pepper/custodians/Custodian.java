package dev.saltmill.service.pepper.custodians;

import dev.saltmill.Challenge;

/**
 * One custodian as the file has them.
 *
 * @param derivation the Argon2id salt and cost of their key
 * @param share masked, in Base64. Any key unmasks it to something, so it checks no password.
 */
public record Custodian(String name, Challenge derivation, String share) {
  /** Where a list of custodians is asked for, this stands for the recovery key. */
  public static final String RECOVERY = "recovery";

  public static String checkName(String name) {
    if (!name.matches("[a-z][a-z0-9._-]{0,31}") || name.equals(RECOVERY)) {
      throw new IllegalArgumentException(
          "a custodian's name is up to 32 lower-case letters, digits, dots or hyphens, and is not "
              + RECOVERY);
    }
    return name;
  }
}
