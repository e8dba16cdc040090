package dev.saltmill.service.bulk.upgrade;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.bulk.Terminal;
import dev.saltmill.service.bulk.plan.Finding;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Set;

/** An account whose password the operator knows, which proves that the format options are right. */
final class TestAccount {
  private TestAccount() {}

  /**
   * Asks for the password, and stops the run unless it verifies before and after an upgrade in
   * memory.
   *
   * @param mustUseOptions whether the row must be in the named format, or the check proves nothing
   */
  static void check(
      RowSource source, String id, RowPlanner planner, boolean mustUseOptions, Terminal terminal)
      throws IOException {
    Row row = source.find(id).orElseThrow(() -> stop("no row has the id " + id));
    Finding finding = planner.examine(row);
    if (!(finding instanceof Finding.Usable usable)) {
      throw stop(
          row.place()
              + (finding instanceof Finding.Rejected rejected
                  ? ": "
                      + rejected.reason()
                      + "; saltmill identify can find the format and its options"
                  : " is locked or has no hash"));
    }
    if (mustUseOptions && !planner.usesFormat(row, usable.stored())) {
      throw stop(
          "%s is in the format %s, so it cannot test the options of %s; choose an account that has not been upgraded"
              .formatted(row.place(), usable.stored().format(), planner.format()));
    }
    Saltmill saltmill = planner.saltmillFor(row);
    try (Password password = terminal.prompt().ask("Password of " + row.place())) {
      if (!saltmill.planVerify(password, usable.stored()).run().valid()) {
        throw stop(
            "the password does not match "
                + row.place()
                + "; check it, or run saltmill identify with the hash and columns of that row to"
                + " find the format and its options");
      }
      // An upgraded hash records every option but a secret.
      var secret = new HashMap<>(planner.options());
      secret.putAll(row.options());
      secret.keySet().retainAll(Set.of("secret"));
      StoredHash upgraded = saltmill.read(usable.plan().job().run().hash(), null, secret);
      if (!saltmill.planVerify(password, upgraded).run().valid()) {
        throw stop(
            "the password would not match "
                + row.place()
                + " after an upgrade; please report this");
      }
    }
    terminal.warn("The test account verifies before and after an upgrade.");
  }

  private static CommandException stop(String cause) {
    return new CommandException("--check-id: " + cause + ". Nothing was written.");
  }
}
