package dev.saltmill.service.bulk.rows;

/**
 * A swap left its row with a strange value, and the row could not be put back. The message says
 * what the operator must do before an undo can mend it.
 */
public final class DamagedRow extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Swap swap;
  private final transient String found;

  public DamagedRow(String message, Swap swap, String found) {
    super(message);
    this.swap = swap;
    this.found = found;
  }

  public Swap swap() {
    return swap;
  }

  /** What the row holds now. */
  public String found() {
    return found;
  }
}
