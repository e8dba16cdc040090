package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The format in which the caller describes the scheme. */
public final class RecipeFormat implements Format {
  private static final String RECIPE = "recipe";
  private static final String SALT = "salt";
  private static final String SALT2 = "salt2";

  private final List<Format> others;

  /** Takes the formats that read the strings of bcrypt, Argon2 and phpass. */
  public RecipeFormat(List<Format> others) {
    this.others = List.copyOf(others);
  }

  @Override
  public String id() {
    return RECIPE;
  }

  @Override
  public Set<String> options() {
    return Set.of(RECIPE, SALT, SALT2, BoundRecipe.SECRET, BoundRecipe.SECRET_NAME);
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public boolean claims(String text, FormatOptions options) {
    // The recipe may be dropped once the old rows record it. A secret shows that this one does not.
    if (options.find(RECIPE).isEmpty() && options.find(BoundRecipe.SECRET).isEmpty()) {
      return false;
    }
    Recipe recipe = options.get(RECIPE, Recipe::parse);
    if (recipe.family().isPresent()) {
      return member(recipe.family().get(), text).isPresent();
    }
    // A row of another kind may have no salt.
    return (!recipe.uses(Expr.Variable.SALT) || options.find(SALT).isPresent())
        && (!recipe.uses(Expr.Variable.SALT2) || options.find(SALT2).isPresent())
        && fits(recipe, text, options);
  }

  private static boolean fits(Recipe recipe, String text, FormatOptions options) {
    try {
      return bind(recipe, options).digestIn(text).isPresent();
    } catch (SaltmillException e) {
      return false;
    }
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Recipe recipe = options.get(RECIPE, Recipe::parse);
    BoundRecipe bound = bind(recipe, options);
    if (recipe.family().isEmpty()) {
      return bound.read(text);
    }
    Family family = recipe.family().get();
    return bound.around(
        member(family, text)
            .orElseThrow(
                () ->
                    SaltmillException.malformed(
                        "it is not a string of %s, the recipe's outermost function"
                            .formatted(family.id()))));
  }

  /** What the string says, if that is the family's scheme and nothing more. */
  private Optional<Reading> member(Family family, String text) {
    return others.stream()
        .filter(format -> format.recognizes(text))
        .findFirst()
        .map(format -> format.read(text, FormatOptions.NONE))
        .filter(reading -> family.includes(reading.setting()) && reading.dialect() == null);
  }

  private static BoundRecipe bind(Recipe recipe, FormatOptions options) {
    byte[] salt = salt(recipe.uses(Expr.Variable.SALT), SALT, options);
    byte[] salt2 = salt(recipe.uses(Expr.Variable.SALT2), SALT2, options);
    return options.get(RECIPE, text -> recipe.salted(salt, salt2)).keyed(options);
  }

  private static byte[] salt(boolean used, String option, FormatOptions options) {
    return used ? options.get(option).getBytes(UTF_8) : new byte[0];
  }
}
