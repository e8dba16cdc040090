package dev.saltmill.service.bulk.plan;

import dev.saltmill.service.bulk.rows.Row;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The kinds of row whose verifies are the dearest, with one row of each to time. */
public final class VerifyCosts {
  /** A hostile or broken table could have a different cost in every row. */
  private static final int MOST_KINDS = 1000;

  /**
   * Rows that take the same work.
   *
   * @param scheme that of their base
   * @param work the price of a verify as they stand
   * @param wrapWork what an upgrade would add to it
   */
  public record Kind(String layers, String scheme, long work, long wrapWork) {
    public long upgradedWork() {
      return work + wrapWork;
    }
  }

  /** A kind, with its first row. */
  public record Sample(Kind kind, Row row, long rows) {}

  private final NavigableMap<Kind, Sample> samples =
      new TreeMap<>(
          Comparator.comparingLong(Kind::upgradedWork).reversed().thenComparing(Kind::layers));
  private long rows;

  void add(Kind kind, Row row) {
    rows++;
    samples.merge(
        kind,
        new Sample(kind, row, 1),
        (first, next) -> new Sample(first.kind(), first.row(), first.rows() + 1));
    if (samples.size() > MOST_KINDS) {
      samples.pollLastEntry();
    }
  }

  public List<Sample> dearestFirst() {
    return List.copyOf(samples.values());
  }

  /** The rows of every kind, including the cheap ones that were not kept. */
  public long rows() {
    return rows;
  }
}
