package dev.saltmill.service.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.Password;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Function;

/** Reads a password from the terminal without showing it, or as one line of standard input. */
public final class PasswordPrompt {
  private static final BufferedReader LINES =
      new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder()));

  private PasswordPrompt() {}

  /** Reads the last or only password. At a terminal, {@code confirm} asks for it twice. */
  public static Password read(String prompt, boolean confirm) throws IOException {
    return Password.of(readText(prompt, confirm));
  }

  /** The same, for a caller that must look at the characters. */
  public static String readText(String prompt, boolean confirm) throws IOException {
    String line = next(prompt, confirm);
    while (LINES.ready()) {
      if (!readLine(LINES).orElse("").isEmpty()) {
        throw new CommandException(
            "standard input has several lines; give the password alone, on one");
      }
    }
    return line;
  }

  /** Reads one of several secrets. */
  @SuppressWarnings("SystemConsoleNull") // Null without a terminal on 17, 21 and 25 alike.
  public static String next(String prompt, boolean confirm) {
    Console console = System.console();
    if (console != null) {
      return ask(
          prompt,
          confirm,
          text -> Optional.ofNullable(console.readPassword("%s: ", text)).map(String::new));
    }
    // There is no Console once the output is redirected, as in hash=$(saltmill hash).
    if (!hasInput() && setEcho("-echo")) {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> setEcho("echo")));
      return ask(prompt, confirm, text -> promptOnStandardError(text, LINES));
    }
    String line = readLine(LINES).orElseThrow(PasswordPrompt::noPassword);
    // Windows editors and PowerShell put a byte order mark first.
    return line.startsWith("\ufeff") ? line.substring(1) : line;
  }

  private static boolean hasInput() {
    try {
      return LINES.ready();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String ask(
      String prompt, boolean confirm, Function<String, Optional<String>> terminal) {
    String typed = terminal.apply(prompt).orElseThrow(PasswordPrompt::noPassword);
    if (typed.indexOf('\ufffd') >= 0) {
      throw new CommandException(
          "the terminal's text could not be decoded; set LANG to a UTF-8 locale");
    }
    if (confirm && !terminal.apply("Again").equals(Optional.of(typed))) {
      throw new CommandException("the two passwords differ; try again");
    }
    return typed;
  }

  private static Optional<String> promptOnStandardError(String prompt, BufferedReader lines) {
    System.err.print(prompt + ": ");
    Optional<String> line = readLine(lines);
    System.err.println();
    return line;
  }

  private static Optional<String> readLine(BufferedReader lines) {
    try {
      return Optional.ofNullable(lines.readLine());
    } catch (CharacterCodingException e) {
      throw new CommandException("standard input is not UTF-8; convert it");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns false if standard input is no terminal. */
  private static boolean setEcho(String mode) {
    try {
      return new ProcessBuilder("stty", mode)
              .redirectInput(Redirect.INHERIT)
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException e) {
      return false;
    }
  }

  private static CommandException noPassword() {
    return new CommandException(
        "no password was given; type it at the prompt, or pipe it to standard input");
  }
}
