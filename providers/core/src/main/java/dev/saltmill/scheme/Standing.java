package dev.saltmill.scheme;

/** How far a scheme is trusted. */
public enum Standing {
  /** Fit for new hashes. */
  RECOMMENDED,
  /** Verifies; hashes only if a profile names it. */
  LEGACY,
  /** Off unless enabled. */
  RESEARCH
}
