package dev.saltmill.internal.recipe;

import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Setting;
import java.util.List;

/**
 * What a recipe takes for one password, without its outermost bcrypt, Argon2 or phpass.
 *
 * @param light the cost of all that runs on no engine
 * @param resultBytes the length of what that outermost scheme is given
 */
public record Price(Cost light, List<Run> runs, int resultBytes) {
  /** A scheme that an engine computes, so many times over. */
  public record Run(Setting setting, int inputBytes, int times) {}
}
