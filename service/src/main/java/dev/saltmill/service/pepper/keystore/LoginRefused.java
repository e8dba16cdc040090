package dev.saltmill.service.pepper.keystore;

/** A login that failed, or was not tried since a few wrong PINs lock a token. */
public final class LoginRefused extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final boolean forGood;

  private LoginRefused(String message, boolean forGood) {
    super(message);
    this.forGood = forGood;
  }

  /** The keystore has refused this password. */
  public static LoginRefused forGood(String message) {
    return new LoginRefused(message, true);
  }

  /** No password was offered, so asking again does no harm. */
  public static LoginRefused forNow(String message) {
    return new LoginRefused(message, false);
  }

  public boolean isForGood() {
    return forGood;
  }
}
