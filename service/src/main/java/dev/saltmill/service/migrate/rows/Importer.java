package dev.saltmill.service.migrate.rows;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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

  /** Reads a hash with the options from its row; nothing if the row has no hash. */
  public Optional<StoredHash> read(String hash, Map<String, String> fromColumns) {
    var all = new HashMap<>(options);
    all.putAll(fromColumns);
    return hash.trim().isEmpty() || Row.NULLS.contains(hash.trim())
        ? Optional.empty()
        : Optional.of(saltmill.read(hash, format, all));
  }

  public Finding examine(Row row) {
    if (row.fault() != null) {
      return new Finding.Rejected("malformed_row", row.fault());
    }
    try {
      StoredHash stored = read(row.hash(), row.options()).orElse(null);
      if (stored == null) {
        return new Finding.Empty();
      }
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

  /** What the operator should know before these rows are wrapped for good, if anything. */
  public Optional<String> caution(Survey survey) {
    boolean php =
        survey.groups().stream()
            .anyMatch(group -> group.getKey().format().matches("phpass|wordpress-bcrypt|drupal7"));
    return php && !options.containsKey("login_form")
        ? Optional.of(
            "Caution: the login forms of WordPress and Drupal alter passwords with quotes or outer"
                + " spaces. If these hashes came through them, pass --format and --format-option"
                + " login_form=true, or those users are locked out. See docs/formats.md.")
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "Importer[hidden]";
  }
}
