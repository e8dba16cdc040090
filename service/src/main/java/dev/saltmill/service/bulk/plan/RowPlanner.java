package dev.saltmill.service.bulk.plan;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.Spelling;
import dev.saltmill.StoredHash;
import dev.saltmill.UpgradePlan;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.callers.Subject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows as the operator described them, and plans what the run would do to each.
 *
 * @param options the format options that are the same for every row
 * @param prefix what to put before each new hash, if anything
 * @param ownStore whether the rows are stored credentials, which are bound to their subjects
 * @param spelling that of the framework which is to read the rows without Saltmill, if any
 */
public record RowPlanner(
    Saltmill saltmill,
    @Nullable String format,
    Map<String, String> options,
    @Nullable String prefix,
    Goal goal,
    boolean ownStore,
    @Nullable Spelling spelling) {
  /** An audit needs no keys, so these only keep it from checking a row. */
  private static final Set<Reason> OBSTACLES =
      Set.of(
          Reason.UNKNOWN_KEY,
          Reason.PEPPER_LOCKED,
          Reason.KEY_UNAVAILABLE,
          Reason.CONTEXT_REQUIRED);

  public RowPlanner(
      Saltmill saltmill,
      @Nullable String format,
      Map<String, String> options,
      @Nullable String prefix,
      Goal goal,
      boolean ownStore) {
    this(saltmill, format, options, prefix, goal, ownStore, null);
  }

  /** For an operator who is leaving: an upgrade then respells, and wraps and peppers nothing. */
  public RowPlanner withSpelling(Spelling wanted) {
    if (goal != Goal.AUDIT) {
      require(
          goal != Goal.PEPPER_ONLY,
          "--pepper-only makes rows need Saltmill, and --spelling frees them; give one of the two");
      require(
          prefix == null,
          "--prefix routes rows to Saltmill, and --spelling to the framework; give one of the two");
      require(
          !ownStore,
          "no framework reads stored credentials; run saltmill credentials export, and give that"
              + " file to --spelling");
    }
    return new RowPlanner(
        saltmill,
        format,
        options,
        prefix,
        goal == Goal.UPGRADE ? Goal.RESPELL : goal,
        ownStore,
        wanted);
  }

  /** Whether the run writes a framework's spelling. */
  public boolean respells() {
    return spelling != null && goal != Goal.AUDIT;
  }

  /** Reads a hash with the options from its row; nothing if the row has no hash. */
  public Optional<StoredHash> read(String hash, Map<String, String> fromColumns) {
    var all = new HashMap<>(options);
    all.putAll(fromColumns);
    return hash.trim().isEmpty() || Row.NULLS.contains(hash.trim())
        ? Optional.empty()
        : Optional.of(saltmill.read(hash, format, all));
  }

  /** The library, bound to the row's account. */
  public Saltmill saltmillFor(Row row) {
    if (ownStore) {
      return saltmill.withContext(Subject.ofId(row.id()).context());
    }
    // An export's NULL is no id, and is refused as an empty one is.
    return saltmill.withContext(
        row.context() != null && Row.NULL_WORDS.contains(row.context()) ? "" : row.context());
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

      if (stored.isLocked()) {
        return new Finding.Locked();
      }
      Saltmill account = saltmillFor(row);
      Finding.Unchecked unchecked = checkPepper(row, account, stored);
      return new Finding.Usable(
          stored, plan(account, prefix == null ? stored : stored.withPrefix(prefix)), unchecked);
    } catch (SaltmillException e) {
      // A profile that cannot wrap, or keys that are out of reach, are the run's fault and not this
      // row's.
      if (Set.of(Reason.INVALID_PROFILE, Reason.KEY_UNAVAILABLE, Reason.PEPPER_LOCKED)
          .contains(e.reason())) {
        throw e;
      }
      return new Finding.Rejected(e.reason().code(), requireNonNullElse(e.getMessage(), ""));
    }
  }

  private UpgradePlan plan(Saltmill account, StoredHash stored) {
    return switch (goal) {
      case AUDIT, UPGRADE -> account.planUpgrade(stored);
      case PEPPER_ONLY -> account.planPepper(stored);
      case RESPELL -> requireNonNull(spelling).plan(account, stored);
      case REMOVE_PEPPER ->
          spelling == null
              ? account.planRemovePepper(stored)
              : spelling.planRemovePepper(account, stored);
    };
  }

  /** A row that does not open is rejected before the first write, and does not stop the run. */
  private Finding.@Nullable Unchecked checkPepper(Row row, Saltmill account, StoredHash stored) {
    if (goal == Goal.RESPELL && stored.pepperKey().isPresent()) {
      return null;
    }
    if (goal == Goal.AUDIT && !ownStore && row.context() == null) {
      return Binding.of(row.hash()) == Binding.NONE
          ? null
          : new Finding.Unchecked(
              Reason.CONTEXT_REQUIRED, "they are bound to contexts; give --context-column");
    }
    try {
      account.checkPepper(stored);
      return null;
    } catch (SaltmillException e) {
      if (goal != Goal.AUDIT || !OBSTACLES.contains(e.reason())) {
        throw e;
      }
      return new Finding.Unchecked(e.reason(), requireNonNullElse(e.getMessage(), ""));
    }
  }

  /** Whether the row was read as the named format, or as one that is read under the same name. */
  public boolean usesFormat(Row row, StoredHash stored) {
    if (stored.format().equals(format)) {
      return true;
    }
    try {
      saltmill.read(row.hash());
      return false;
    } catch (SaltmillException e) {
      return e.reason() == Reason.UNRECOGNIZED_HASH;
    }
  }

  @Override
  public String toString() {
    return "RowPlanner[hidden]";
  }
}
