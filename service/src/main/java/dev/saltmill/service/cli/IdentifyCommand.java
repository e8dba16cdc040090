package dev.saltmill.service.cli;

import dev.saltmill.Saltmill;
import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.bulk.Terminal;
import dev.saltmill.service.bulk.identify.Account;
import dev.saltmill.service.bulk.identify.Identify;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.PasswordPrompt;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code saltmill identify}. */
@Command(
    name = "identify",
    header = "Finds the format and options of a hash whose password you know.",
    description = {
      "Reads a test account's password from a prompt or standard input, tries every format and the"
          + " common recipes, and prints the arguments that match. The exit status is 1 if none"
          + " does.",
      "",
      "  saltmill identify --column user_salt=NaCl 63db90a4b38e5075b0732a7a4176907f",
      ""
    })
public final class IdentifyCommand implements Callable<Integer> {
  private final Supplier<Settings> settings;

  @Parameters(
      paramLabel = "HASH",
      description = "The account's stored hash. Put it in single quotes: it may have $ signs.")
  private String hash = "";

  @Option(
      names = "--column",
      paramLabel = "NAME=VALUE",
      description =
          "Another column of the account's row, such as its salt or name. Repeat it for each.")
  private Map<String, String> columns = new LinkedHashMap<>();

  @Option(
      names = "--secret-env",
      paramLabel = "VARIABLE",
      description = "An environment variable that holds a secret of the site, such as a pepper.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "The most work, in rough seconds of one core. Default: ${DEFAULT-VALUE}.")
  private int seconds = Identify.USUAL_SECONDS;

  public IdentifyCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() throws IOException {
    if (seconds < 1) {
      throw new CommandException("--seconds must be at least 1");
    }
    var secrets = new LinkedHashMap<String, String>();
    variables.forEach(variable -> secrets.put(variable, secret(variable)));
    Saltmill saltmill = Library.withoutPepper(settings.get()).build();
    var account = new Account(hash, PasswordPrompt.readText("Password", false), columns, secrets);
    return Identify.run(saltmill, account, seconds, Terminal.system()) ? 0 : 1;
  }

  private static String secret(String variable) {
    String value = System.getenv(variable);
    if (value == null || value.isEmpty()) {
      // The argument may be the secret itself, given by mistake.
      throw new CommandException(
          "a variable of --secret-env is not set or is empty; export it, and give its name");
    }
    return LocaleCheck.requireReadable(variable, value);
  }
}
