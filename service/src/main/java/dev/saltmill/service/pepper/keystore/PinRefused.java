package dev.saltmill.service.pepper.keystore;

/** A login that failed for its PIN, or was not tried, since a few wrong ones lock a token. */
public final class PinRefused extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final boolean forGood;

  private PinRefused(String message, boolean forGood) {
    super(message);
    this.forGood = forGood;
  }

  /** The token has refused this PIN. */
  static PinRefused forGood(String message) {
    return new PinRefused(message, true);
  }

  /** No PIN was offered, so asking again does no harm. */
  static PinRefused forNow(String message) {
    return new PinRefused(message, false);
  }

  boolean isForGood() {
    return forGood;
  }
}
