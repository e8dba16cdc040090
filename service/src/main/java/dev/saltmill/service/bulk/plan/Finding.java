package dev.saltmill.service.bulk.plan;

import dev.saltmill.StoredHash;
import dev.saltmill.UpgradePlan;
import dev.saltmill.error.Reason;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a row holds, known without any hashing. */
public sealed interface Finding {
  /** No hash at all. It stays as it is. */
  record Empty() implements Finding {}

  /** A lock marker. It stays as it is. */
  record Locked() implements Finding {}

  /** A row that cannot be read or upgraded. The reason does not quote its hash. */
  record Rejected(String code, String reason) implements Finding {}

  /**
   * A usable hash, which may or may not need an upgrade.
   *
   * @param unchecked why an audit could not open its pepper, if so
   */
  record Usable(StoredHash stored, UpgradePlan plan, @Nullable Unchecked unchecked)
      implements Finding {}

  /** What kept a pepper from being opened. It says nothing against the row. */
  record Unchecked(Reason reason, String remedy) {}

  /** The upgrade that would change the row, if there is one. */
  default Optional<UpgradePlan> change() {
    return this instanceof Usable usable
        ? Optional.of(usable.plan()).filter(UpgradePlan::changes)
        : Optional.empty();
  }
}
