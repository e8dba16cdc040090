package dev.saltmill.service.common;

/** Ends a command with status 2 and a message that names cause and remedy. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CommandException(String message) {
    super(message);
  }

  public static void require(boolean condition, String remedy) {
    if (!condition) {
      throw new CommandException(remedy);
    }
  }
}
