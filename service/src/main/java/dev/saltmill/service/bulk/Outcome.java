package dev.saltmill.service.bulk;

/** How a run ended, if nothing stopped it. */
public enum Outcome {
  COMPLETE,
  /** Some rows were rejected or in use, and need the operator's attention. */
  ROWS_LEFT;

  public static Outcome leaving(long rows) {
    return rows > 0 ? ROWS_LEFT : COMPLETE;
  }

  public int exitStatus() {
    return this == COMPLETE ? 0 : 1;
  }
}
