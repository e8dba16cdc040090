package dev.saltmill.internal.recipe;

import java.util.List;

/** Follows the password alone, up to each one-way function, to see whether a step changes it. */
final class Losses extends Evaluation {
  private boolean found;

  private Losses(byte[] password) {
    super(password, Ingredients.NONE);
  }

  static boolean occur(Expr expr, byte[] password) {
    var losses = new Losses(password);
    wipe(losses.valueOf(expr));
    return losses.found;
  }

  @Override
  byte[] hash(Expr.Hashed call, List<byte[]> arguments) {
    return new byte[0];
  }

  @Override
  byte[] literal(String text) {
    return new byte[0];
  }

  @Override
  byte[] convert(Conversion conversion, byte[] value) {
    byte[] result = super.convert(conversion, value);
    found |= conversion.lost(value, result);
    return result;
  }

  @Override
  byte[] repeat(Expr.Repeated repeat) {
    int rounds = repeat.times() > Shape.MAX_UNHASHED_ROUNDS ? 2 : repeat.times();
    return steps(rounds, valueOf(repeat.first()), repeat.step());
  }
}
