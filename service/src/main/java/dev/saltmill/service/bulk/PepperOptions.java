package dev.saltmill.service.bulk;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.pepper.Pepper;
import dev.saltmill.service.bulk.rows.Goal;
import java.util.Optional;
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

  /** Stops a run that the pepper's settings do not suit, and warns of a weak one. */
  void check(Optional<Pepper> pepper, boolean binds, boolean namesContextColumn) {
    pepper.ifPresent(one -> one.keys().checkAvailable());
    boolean active = pepper.map(Pepper::activeKey).isPresent();
    require(
        pepper.isPresent() || !(pepperOnly || removePepper || namesContextColumn),
        "no pepper is configured; set the SALTMILL_PEPPER_ settings as the servers have them");
    require(active || !pepperOnly, "--pepper-only needs a key; set SALTMILL_PEPPER_ACTIVE_KEY");
    require(
        !removePepper || pepper.map(Pepper::mode).equals(Optional.of(Pepper.Mode.MIGRATING)),
        "the mode 'required' refuses hashes without a pepper; set the mode 'migrating' on the"
            + " servers and here");
    if (active && !binds && !removePepper) {
      System.err.println(
          "Caution: without --context-column, a peppered hash still works when copied to another"
              + " account. Give it only if every caller sends that column's value as context.");
    }
  }
}
