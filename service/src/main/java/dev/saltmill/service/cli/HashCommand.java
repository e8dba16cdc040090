package dev.saltmill.service.cli;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.service.common.PasswordPrompt;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code saltmill hash}. */
@Command(
    name = "hash",
    header = "Hashes a password.",
    description = {
      "Reads the password from a prompt or standard input, and prints the hash.",
      "",
      "  saltmill hash --profile owasp < password.txt",
      ""
    })
public final class HashCommand implements Callable<Integer> {
  private final Supplier<Settings> settings;
  @Mixin private final ProfileOption profile = new ProfileOption();
  @Mixin private final ContextOption context = new ContextOption();

  public HashCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() throws IOException {
    Settings loaded = settings.get();
    Saltmill saltmill = context.applyTo(profile.library(loaded), loaded);
    try (Password password = PasswordPrompt.read("Password", true)) {
      System.out.println(saltmill.planHash(password).run());
    }
    return 0;
  }
}
