package dev.saltmill.internal.stored;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.catalog.RecipeValue;
import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.internal.recipe.Price;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The innermost layer: the one that takes the password. */
public record Base(Setting setting, @Nullable Dialect dialect, NormalForm normalForm) {
  public Base {
    if (dialect instanceof BoundRecipe recipe) {
      recipe.check(setting);
    } else if (setting.scheme().equals(RecipeValue.ID)) {
      // Its digest would be the password itself.
      throw SaltmillException.malformed("it has no recipe");
    }
  }

  public Optional<BoundRecipe> recipe() {
    return dialect instanceof BoundRecipe recipe ? Optional.of(recipe) : Optional.empty();
  }

  /** The scheme's salt, or else the recipe's. */
  public byte[] salt() {
    byte[] salt = setting.salt();
    return salt.length > 0 ? salt : recipe().map(BoundRecipe::salt).orElse(salt);
  }

  /** What its recipe takes for this password, if it has one. */
  public Optional<Price> recipePrice(byte[] password) {
    return recipe().map(recipe -> using(normalForm.apply(password), recipe::price));
  }

  /** The normal form under which a fresh base takes the same spellings of a password. */
  public NormalForm effectiveForm() {
    NormalForm inRecipe =
        recipe().map(recipe -> NormalForm.named(recipe.normalForm())).orElse(NormalForm.NONE);
    return normalForm == NormalForm.NONE || inRecipe == NormalForm.NFKC ? inRecipe : normalForm;
  }

  /** Whether the password goes into the scheme as it is, and its output is the digest. */
  public boolean isPlain() {
    return dialect == null && normalForm == NormalForm.NONE;
  }

  public boolean isKeyed() {
    return setting.keyId().length > 0;
  }

  /** Whether a relief client could compute it from a challenge. */
  public boolean isForClients() {
    return Stream.of(Argon2.values()).anyMatch(variant -> variant.id().equals(setting.scheme()))
        && dialect == null
        && !isKeyed()
        && setting.associatedData().length == 0;
  }

  /** How many bytes the scheme gets for this password. */
  public int inputBytes(byte[] password) {
    return recipePrice(password)
        .map(Price::resultBytes)
        .orElseGet(() -> withInput(password, this::prepare, input -> input.length));
  }

  /** Whether the dialect discards part of this password. */
  public boolean blurs(byte[] password) {
    return dialect != null && using(normalForm.apply(password), dialect::blurs);
  }

  public byte[] digest(Input given, Catalog catalog) {
    Engine engine = catalog.serve(setting.scheme()).engine();
    return dialect instanceof BoundRecipe recipe
        ? digest(given, engine, normal -> recipe.run(normal, catalog, given.spareCores()))
        : digest(given, engine);
  }

  /** On an engine of the caller's choice, for a base that has no recipe. */
  public byte[] digest(Input given, Engine engine) {
    return digest(given, engine, this::prepare);
  }

  private byte[] digest(Input given, Engine engine, UnaryOperator<byte[]> prepare) {
    byte[] output =
        withInput(
            given.password(),
            prepare,
            input -> engine.derive(setting, new Input(input, given.secret(), given.spareCores())));
    if (dialect == null) {
      return output;
    }
    byte[] digest = dialect.finish(output);
    Arrays.fill(output, (byte) 0);
    return digest;
  }

  private byte[] prepare(byte[] normal) {
    return dialect == null ? normal : dialect.prepare(normal, setting);
  }

  private <T> T withInput(byte[] password, UnaryOperator<byte[]> prepare, Function<byte[], T> use) {
    return using(normalForm.apply(password), normal -> using(prepare.apply(normal), use));
  }

  private static <T> T using(byte[] secret, Function<byte[], T> use) {
    try {
      return use.apply(secret);
    } finally {
      Arrays.fill(secret, (byte) 0);
    }
  }
}
