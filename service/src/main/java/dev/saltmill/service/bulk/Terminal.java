package dev.saltmill.service.bulk;

import dev.saltmill.Password;
import dev.saltmill.service.common.PasswordPrompt;
import java.io.IOException;
import java.io.PrintStream;

/**
 * How a run talks to its operator. A run reports as it goes, since it may take hours.
 *
 * @param out takes results
 * @param err takes cautions, progress and the rows that are passed over
 */
public record Terminal(PrintStream out, PrintStream err, Prompt prompt) {
  /** Asks for a password. */
  public interface Prompt {
    Password ask(String question) throws IOException;
  }

  public static Terminal system() {
    return new Terminal(System.out, System.err, question -> PasswordPrompt.read(question, false));
  }

  public void say(String line) {
    out.println(line);
  }

  public void warn(String line) {
    err.println(line);
  }
}
