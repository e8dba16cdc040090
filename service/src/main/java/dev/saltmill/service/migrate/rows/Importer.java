package dev.saltmill.service.migrate.rows;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows as the operator described them.
 *
 * @param options the format options that are the same for every row
 * @param prefix what to put before each new hash, if anything
 */
public record Importer(
    Saltmill saltmill,
    @Nullable String format,
    Map<String, String> options,
    @Nullable String prefix) {
  /** How exports spell a missing value. */
  private static final Set<String> NO_HASH = Set.of("", "NULL", "null", "\\N");

  public Finding examine(Row row) {
    if (row.fault() != null) {
      return new Finding.Rejected("malformed_row", row.fault());
    }
    if (NO_HASH.contains(row.hash().trim())) {
      return new Finding.Empty();
    }
    var all = new HashMap<>(options);
    all.putAll(row.options());
    try {
      StoredHash stored = saltmill.read(row.hash(), format, all);
      return stored.isLocked()
          ? new Finding.Locked()
          : new Finding.Usable(
              stored, saltmill.planUpgrade(prefix == null ? stored : stored.withPrefix(prefix)));
    } catch (SaltmillException e) {
      // A profile that cannot wrap is the run's fault, not this row's.
      if (e.reason() == Reason.INVALID_PROFILE) {
        throw e;
      }
      return new Finding.Rejected(e.reason().code(), requireNonNullElse(e.getMessage(), ""));
    }
  }

  @Override
  public String toString() {
    return "Importer[hidden]";
  }
}
