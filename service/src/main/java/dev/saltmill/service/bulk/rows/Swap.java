package dev.saltmill.service.bulk.rows;

/** Replaces a row's hash, if it still is {@code from}. A journal is a list of these. */
public record Swap(String id, String from, String to) {
  public Swap reversed() {
    return new Swap(id, to, from);
  }

  @Override
  public String toString() {
    return "Swap[" + id + "]";
  }
}
