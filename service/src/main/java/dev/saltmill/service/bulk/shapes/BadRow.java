package dev.saltmill.service.bulk.shapes;

/** One account cannot be trusted, and the others still can. The message quotes no value. */
final class BadRow extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadRow(String message) {
    super(message, null, false, false);
  }
}
