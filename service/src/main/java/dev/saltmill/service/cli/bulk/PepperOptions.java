package dev.saltmill.service.cli.bulk;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.bulk.plan.Goal;
import picocli.CommandLine.Option;

/** The options of {@code saltmill upgrade} that change only the pepper. */
final class PepperOptions {
  @Option(
      names = "--pepper-only",
      description = "Only add or rotate the pepper. No hash is wrapped, so this is quick.")
  private boolean pepperOnly;

  @Option(names = "--remove-pepper", description = "Take the pepper off, and change nothing else.")
  private boolean removePepper;

  Goal goal() {
    require(!(pepperOnly && removePepper), "give --pepper-only or --remove-pepper, not both");
    if (removePepper) {
      return Goal.REMOVE_PEPPER;
    }
    return pepperOnly ? Goal.PEPPER_ONLY : Goal.UPGRADE;
  }
}
