package dev.saltmill.service.bulk.upgrade;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.pepper.Pepper;
import dev.saltmill.service.bulk.Terminal;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import java.util.Optional;

/** Stops a run that the pepper's settings do not suit, and warns of a weak one. */
public final class PepperCheck {
  private PepperCheck() {}

  public static void run(RowPlanner planner, boolean hasContextColumn, Terminal terminal) {
    Optional<Pepper> pepper = planner.saltmill().pepper();
    boolean pepperOnly = planner.goal() == Goal.PEPPER_ONLY;
    boolean removePepper = planner.goal() == Goal.REMOVE_PEPPER;
    boolean binds = planner.ownStore() || hasContextColumn;
    pepper.ifPresent(one -> one.keys().checkAvailable());
    boolean active = pepper.map(Pepper::activeKey).isPresent();
    require(
        pepper.isPresent() || !(pepperOnly || removePepper || hasContextColumn),
        "no pepper is configured; set the SALTMILL_PEPPER_ settings as the servers have them");
    require(active || !pepperOnly, "--pepper-only needs a key; set SALTMILL_PEPPER_ACTIVE_KEY");
    require(
        !removePepper || pepper.map(Pepper::mode).equals(Optional.of(Pepper.Mode.MIGRATING)),
        "the mode 'required' refuses hashes without a pepper; set the mode 'migrating' on the"
            + " servers and here");
    if (active && !binds && !removePepper) {
      terminal.warn(
          "Caution: without --context-column, a peppered hash still works when copied to"
              + " another account. Give it only if every caller sends that column's value as"
              + " context.");
    }
  }
}
