package dev.saltmill.service.cli;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The stored hash that a command works on. */
final class HashArgument {
  @CommandLine.Parameters(
      paramLabel = "HASH",
      description = "The stored hash. Put it in single quotes: it has $ signs.")
  private String hash = "";

  @Mixin private final FormatArguments format = new FormatArguments();

  String text() {
    return hash;
  }

  StoredHash read(Saltmill saltmill) {
    try {
      return saltmill.read(hash, format.name(), format.options());
    } catch (SaltmillException e) {
      if (e.reason() == Reason.UNRECOGNIZED_HASH || e.reason() == Reason.MALFORMED_HASH) {
        throw new SaltmillException(
            e.reason(),
            e.getMessage() + ". In a shell, a hash needs single quotes to keep its $ signs");
      }
      throw e;
    }
  }
}
