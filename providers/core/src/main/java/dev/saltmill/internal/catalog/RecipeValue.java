package dev.saltmill.internal.catalog;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.KnownAnswer;
import dev.saltmill.scheme.Parameter;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.util.List;

/**
 * Stands as the scheme of a base whose digest is a recipe's value. The recipe has done all the
 * hashing, so this passes its input on. No provider offers it, and no profile can use it.
 */
public final class RecipeValue implements Scheme, Engine {
  public static final String ID = "recipe";

  static final Served SERVED =
      new Served(new RecipeValue(), new RecipeValue(), JavaProvider.NAME, List.of());

  private RecipeValue() {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Standing standing() {
    return Standing.LEGACY;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of();
  }

  /** Every new hash has a salt, so this also refuses a profile. */
  @Override
  public void check(Setting setting) {
    if (setting.salt().length > 0) {
      throw SaltmillException.malformed("a recipe only reads old hashes, and has its own salts");
    }
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    return Cost.of(0, 0);
  }

  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(Parameters.NONE, "saltmill", "", "73616c746d696c6c");
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    return input.password().clone();
  }

  @Override
  public String kernel() {
    return "JDK";
  }
}
