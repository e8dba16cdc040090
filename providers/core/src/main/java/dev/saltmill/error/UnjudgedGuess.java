package dev.saltmill.error;

/**
 * A password failed a comparison that may have been made with the wrong secret. That is no verdict,
 * but a right password might have passed, so a throttle must count it as a guess.
 */
public final class UnjudgedGuess extends SaltmillException {
  private static final long serialVersionUID = 1;

  /** Makes one, with the reason {@link Reason#UNKNOWN_KEY}. */
  public UnjudgedGuess(String message) {
    super(Reason.UNKNOWN_KEY, message);
  }
}
