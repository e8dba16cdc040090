package dev.saltmill.service.bulk.rows;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.PasswordPrompt;
import java.io.IOException;

/** An account whose password the operator knows, which proves that the format options are right. */
public final class TestAccount {
  private TestAccount() {}

  /**
   * Asks for the password, and stops the run unless it verifies before and after an upgrade in
   * memory.
   *
   * @param mustUseOptions whether the row must be in the named format, or the check proves nothing
   */
  public static void check(RowSource source, String id, RowPlanner importer, boolean mustUseOptions)
      throws IOException {
    Row row = source.find(id).orElseThrow(() -> stop("no row has the id " + id));
    Finding finding = importer.examine(row);
    if (!(finding instanceof Finding.Usable usable)) {
      throw stop(
          row.place()
              + (finding instanceof Finding.Rejected rejected
                  ? ": " + rejected.reason()
                  : " is locked or has no hash"));
    }
    if (mustUseOptions && !importer.usesFormat(row, usable.stored())) {
      throw stop(
          "%s is in the format %s, so it cannot test the options of %s; choose an account that has not been upgraded"
              .formatted(row.place(), usable.stored().format(), importer.format()));
    }
    Saltmill saltmill = importer.saltmillFor(row);
    try (Password password = PasswordPrompt.read("Password of " + row.place(), false)) {
      if (!saltmill.planVerify(password, usable.stored()).run().valid()) {
        throw stop(
            "the password does not match "
                + row.place()
                + "; check it, the format and its options");
      }
      StoredHash upgraded = saltmill.read(usable.plan().job().run().hash());
      if (!saltmill.planVerify(password, upgraded).run().valid()) {
        throw stop(
            "the password would not match "
                + row.place()
                + " after an upgrade; please report this");
      }
    }
    System.err.println("The test account verifies before and after an upgrade.");
  }

  private static CommandException stop(String cause) {
    return new CommandException("--check-id: " + cause + ". Nothing was written.");
  }
}
