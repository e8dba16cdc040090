package dev.saltmill.service.bulk.plan;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.UpgradePlan;

/** What a run is to do to each row. */
public enum Goal {
  /** As {@link #UPGRADE} would, but needing no keys. */
  AUDIT,
  UPGRADE,
  PEPPER_ONLY,
  REMOVE_PEPPER;

  UpgradePlan plan(Saltmill saltmill, StoredHash stored) {
    return switch (this) {
      case AUDIT, UPGRADE -> saltmill.planUpgrade(stored);
      case PEPPER_ONLY -> saltmill.planPepper(stored);
      case REMOVE_PEPPER -> saltmill.planRemovePepper(stored);
    };
  }
}
