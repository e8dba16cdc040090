package dev.saltmill.service.cli;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Verdict;
import dev.saltmill.service.common.PasswordPrompt;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code saltmill verify}. */
@Command(
    name = "verify",
    header = "Checks a password against a stored hash.",
    description = {
      "Reads the password from a prompt or standard input, and prints 'valid' or 'invalid'. If the"
          + " hash should be replaced, a second line has the new one.",
      "",
      "  saltmill verify '$argon2id$v=19$...' < password.txt",
      ""
    })
public final class VerifyCommand implements Callable<Integer> {
  private final Supplier<Settings> settings;
  @Mixin private final HashArgument hash = new HashArgument();
  @Mixin private final ProfileOption profile = new ProfileOption();
  @Mixin private final ContextOption context = new ContextOption();

  @Option(names = "--no-upgrade", description = "Do not make a replacement hash.")
  private boolean noUpgrade;

  public VerifyCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() throws IOException {
    Settings loaded = settings.get();
    Saltmill saltmill = context.applyTo(profile.library(loaded), loaded);
    StoredHash stored = hash.read(saltmill);
    try (Password password = PasswordPrompt.read("Password", false)) {
      Verdict verdict = saltmill.planVerify(password, stored).run();
      System.out.println(verdict.valid() ? "valid" : "invalid");
      if (!noUpgrade) {
        verdict.replacement().ifPresent(job -> System.out.println("upgraded hash: " + job.run()));
      }
      return verdict.valid() ? 0 : 1;
    }
  }
}
