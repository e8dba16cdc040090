package dev.saltmill.internal.recipe;

import dev.saltmill.error.SaltmillException;
import java.util.List;

/** A part of a recipe. Where one has {@code at}, that is its first character, counted from 1. */
sealed interface Expr {
  enum Variable implements Expr {
    PASSWORD("$p"),
    SALT("$s"),
    SALT2("$s2"),
    SECRET("$k"),
    LAST("$x");

    final String spelling;

    Variable(String spelling) {
      this.spelling = spelling;
    }
  }

  record Literal(String text) implements Expr {}

  record Joined(List<Expr> parts) implements Expr {}

  record Converted(int at, Conversion conversion, Expr argument) implements Expr {}

  /** With {@code raw} the result is bytes, and otherwise their hex. */
  record Hashed(int at, Hasher hasher, boolean raw, List<Expr> arguments) implements Expr {}

  record Repeated(int at, int times, Expr first, Expr step) implements Expr {}

  /** Refuses a recipe. It is never quoted, since someone may have written a secret into it. */
  static SaltmillException mistake(int at, String fault) {
    return SaltmillException.malformed("at character " + at + ", " + fault);
  }
}
