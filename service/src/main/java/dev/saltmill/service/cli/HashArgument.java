package dev.saltmill.service.cli;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The stored hash that a command works on. */
final class HashArgument {
  @CommandLine.Parameters(
      paramLabel = "HASH",
      description = "The stored hash. Put it in single quotes: it has $ signs.")
  private String hash = "";

  @Mixin private final FormatArguments format = new FormatArguments();

  StoredHash read(Saltmill saltmill) {
    return saltmill.read(hash, format.name(), format.options());
  }
}
