package dev.saltmill.service.bulk.plan;

/** What a run is to do to each row. */
public enum Goal {
  /** As {@link #UPGRADE} would, but needing no keys. */
  AUDIT,
  UPGRADE,
  PEPPER_ONLY,
  REMOVE_PEPPER,
  /** Only the spelling changes, so no key is needed. */
  RESPELL;

  boolean addsPepper() {
    return this != REMOVE_PEPPER && this != RESPELL;
  }
}
