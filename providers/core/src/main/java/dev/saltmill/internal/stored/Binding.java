package dev.saltmill.internal.stored;

/** What a pepper ties a hash to, loosest first. */
public enum Binding {
  NONE(""),
  CONTEXT(",c=1"),
  /** The tenant, and the context. */
  TENANT(",c=2");

  private final String field;

  Binding(String field) {
    this.field = field;
  }

  /** The tighter of the two. */
  public Binding atLeast(Binding other) {
    return compareTo(other) >= 0 ? this : other;
  }

  String field() {
    return field;
  }
}
