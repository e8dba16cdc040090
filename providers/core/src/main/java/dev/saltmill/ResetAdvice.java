package dev.saltmill;

/**
 * Tells when to ask a user who has just signed in for a new password.
 *
 * <p>Some old systems ignore part of what is typed, so a match does not prove that it is the
 * password that the user chose. Saltmill never rehashes such a match, and only a reset ends the
 * doubt.
 */
public final class ResetAdvice {
  private ResetAdvice() {}

  /**
   * Whether a match of this password may not be the real password: bcrypt cut it, the old system
   * trimmed or otherwise blurred it, or it has a NUL. Nothing is verified here, and no slow hash
   * runs, so ask only after a right password.
   */
  public static boolean isDue(Saltmill saltmill, Password password, StoredHash stored) {
    return !stored.isLocked() && saltmill.isInDoubt(password, stored);
  }

  /** The same, for the arguments of {@link Saltmill#verify(CharSequence, String)}. */
  public static boolean isDue(Saltmill saltmill, CharSequence password, String hash) {
    try (Password secret = Password.of(password)) {
      return isDue(saltmill, secret, saltmill.read(hash));
    }
  }
}
