package dev.saltmill.service.bulk.rows;

import java.util.List;

/** Rows that an application may change at any moment, so they are written by compare-and-swap. */
public non-sealed interface LiveTable extends RowSource {
  /**
   * Applies the swaps in order, and returns how many took effect. A row that has changed, or that
   * the application keeps locked, is left alone.
   *
   * @throws DamagedRow if a row was left with neither of its hashes
   */
  int swap(List<Swap> swaps);

  /** How many swaps so far were left undone because the application kept their rows locked. */
  long rowsInUse();

  /** Whether the row has this hash now, as a swap would compare it. */
  boolean holds(String id, String hash);

  /**
   * Whether a condition chooses the rows. The others are then not read, found, held or swapped, and
   * no count is of the whole table.
   */
  boolean isPartial();

  /** Where the hashes are kept. */
  HashField hashField();

  /** What a journal says of this table, so that it cannot be used on another. Never change it. */
  String signature();

  /**
   * The column that holds the hashes.
   *
   * @param width the most characters that it keeps whole
   */
  record HashField(String name, int width) {}
}
