package dev.saltmill.error;

/** A refusal. Its message names cause and remedy, and never holds a password, salt or digest. */
public sealed class SaltmillException extends RuntimeException permits UnjudgedGuess {
  private static final long serialVersionUID = 1;

  private final Reason reason;

  /** Makes a refusal. The message reaches logs and callers, so it must hold no secret. */
  public SaltmillException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** Refuses a damaged hash or setting; {@code fault} is a clause such as "t is missing". */
  public static SaltmillException malformed(String fault) {
    return new SaltmillException(Reason.MALFORMED_HASH, fault);
  }

  /** The cause, for programs. Unlike the message, it does not change between versions. */
  public Reason reason() {
    return reason;
  }
}
