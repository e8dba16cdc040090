package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saltmill.error.SaltmillException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression that describes a home-made scheme, read and found sound. Immutable. */
public final class Recipe {
  private final String text;
  private final @Nullable Family family;
  private final Expr body;
  private final Shape shape;
  private final StoredValue storedValue;
  private final Set<Expr.Variable> variables;

  Recipe(String text, @Nullable Family family, Expr body, Set<Expr.Variable> variables) {
    this.text = text;
    this.family = family;
    this.body = body;
    this.shape = Shape.of(body);
    this.storedValue = new StoredValue(body);
    this.variables = Set.copyOf(variables);
    if (!shape.has(Shape.Trait.DEPENDS_ON_PASSWORD)) {
      throw SaltmillException.malformed(
          "its result does not depend on $p, so any password would match");
    }
    if (family == null) {
      refuse(Shape.Trait.SHOWS_PASSWORD, "would hold the password unhashed; put a digest round $p");
      refuse(Shape.Trait.SHOWS_SECRET, "would hold the secret unhashed; put a digest round $k");
      refuse(Shape.Trait.VARIES_IN_LENGTH, "has no fixed length; put a digest outermost");
    }
  }

  private void refuse(Shape.Trait trait, String fault) {
    if (shape.has(trait)) {
      throw SaltmillException.malformed("its result " + fault);
    }
  }

  /**
   * Reads a recipe.
   *
   * @throws SaltmillException with a clause that gives the position of a mistake
   */
  public static Recipe parse(String text) {
    return Parser.parse(text);
  }

  /** A term that stands for these bytes, for a format that composes a recipe. */
  public static String literal(byte[] bytes) {
    var text = new String(bytes, ISO_8859_1);
    return text.matches("[ -&(-~]*")
        ? "'" + text + "'"
        : "unhex('" + HexFormat.of().formatHex(bytes) + "')";
  }

  /** With a value for $s. */
  public BoundRecipe salted(byte[] salt) {
    return salted(salt, new byte[0]);
  }

  /** With values for $s and $s2. One that the recipe does not use is dropped. */
  public BoundRecipe salted(byte[] salt, byte[] salt2) {
    return new BoundRecipe(
        this,
        uses(Expr.Variable.SALT) ? salt.clone() : new byte[0],
        uses(Expr.Variable.SALT2) ? salt2.clone() : new byte[0],
        SiteSecret.UNNAMED);
  }

  /** For a recipe that has neither $s nor $s2. */
  public BoundRecipe unsalted() {
    return salted(new byte[0]);
  }

  /** As it was written, without spaces between its terms. */
  String text() {
    return text;
  }

  /** The outermost function, where the stored string is not the recipe's value. */
  Optional<Family> family() {
    return Optional.ofNullable(family);
  }

  /** All of it, or the argument of its {@link #family}. */
  Expr body() {
    return body;
  }

  StoredValue storedValue() {
    return storedValue;
  }

  Shape shape() {
    return shape;
  }

  boolean uses(Expr.Variable variable) {
    return variables.contains(variable);
  }
}
