package dev.saltmill.service.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.Password;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Keeps what a run tells its operator. */
public final class Screen {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  /** With an operator who knows the right password. */
  public Terminal terminal() {
    return terminal(question -> Password.of(Users.PASSWORD));
  }

  public Terminal terminal(Terminal.Prompt prompt) {
    return new Terminal(
        new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), prompt);
  }

  public String out() {
    return out.toString(UTF_8);
  }

  public String err() {
    return err.toString(UTF_8);
  }
}
