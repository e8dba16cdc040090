package dev.saltmill.internal.recipe;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Cost;
import java.util.ArrayList;
import java.util.List;

/**
 * A quick walk that finds the length of every value, and so the price. A one-way function gives a
 * stand-in of the right length, which changes with its arguments.
 */
final class Rehearsal extends Evaluation {
  /** A rehearsal is not itself priced, so it may take no more than a fraction of a second. */
  private static final double MAX_OWN_WORK = 1 << 19;

  private final List<Price.Run> runs = new ArrayList<>();
  private double work;
  private double ownWork;

  /** How many times the real run does what is now being rehearsed. */
  private int times = 1;

  Rehearsal(byte[] password, Ingredients ingredients) {
    super(password, ingredients);
  }

  /** Of all that it has evaluated. */
  Price price(int resultBytes) {
    return new Price(Cost.of(0, work), List.copyOf(runs), resultBytes);
  }

  @Override
  byte[] hash(Expr.Hashed call, List<byte[]> arguments) {
    work += times * call.hasher().work(length(arguments));
    if (call.hasher() instanceof Hasher.OnEngine slow) {
      runs.add(new Price.Run(slow.setting(arguments.get(1)), arguments.get(0).length, times));
    }
    byte[] all = join(arguments);
    byte[] digest = Digest.SHA256.of(all);
    byte[] standIn = new byte[call.hasher().outputBytes()];
    for (int i = 0; i < standIn.length; i++) {
      standIn[i] = digest[i % digest.length];
    }
    wipe(all);
    wipe(digest);
    return standIn;
  }

  @Override
  byte[] convert(Conversion conversion, byte[] value) {
    charge(conversion.work(value.length));
    return super.convert(conversion, value);
  }

  @Override
  byte[] join(List<byte[]> values) {
    charge(values.size() / 4.0 + length(values) / 512.0);
    return super.join(values);
  }

  /** Where the step hashes $x, every round after the first is like the second. */
  @Override
  byte[] repeat(Expr.Repeated repeat) {
    int alike = repeat.times() > Shape.MAX_UNHASHED_ROUNDS ? repeat.times() - 1 : 0;
    byte[] value = steps(repeat.times() - alike, valueOf(repeat.first()), repeat.step());
    if (alike > 0) {
      times = alike;
      value = steps(1, value, repeat.step());
      times = 1;
    }
    work += repeat.times() * (0.25 + value.length / 512.0);
    return value;
  }

  private void charge(double once) {
    work += times * once;
    ownWork += once;
    if (ownWork > MAX_OWN_WORK) {
      throw new SaltmillException(
          Reason.COST_OVER_LIMIT,
          "the recipe converts too much text; use fewer steps, or a shorter password");
    }
  }
}
