package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.format.Fields;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.catalog.RecipeValue;
import dev.saltmill.internal.schemes.Bcrypt;
import dev.saltmill.pepper.RecipeSecrets;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * A recipe with the salts of one hash, and its secret if that is at hand. It travels in a {@link
 * Reading} as the dialect, but a stored hash records all of it and not only an id. Immutable.
 */
public final class BoundRecipe implements Dialect {
  /** The options that {@link #keyed} reads. A format that calls it must list them. */
  public static final String SECRET = "secret";

  public static final String SECRET_NAME = "secret_name";

  private static final byte[] SAMPLE_PASSWORD = "sample-password".getBytes(UTF_8);

  /** Both hex and Base64, so that a hash can be read, priced and wrapped without its secret. */
  private static final byte[] SAMPLE_SECRET = "0123456789abcdef".getBytes(UTF_8);

  /** With less of a digest than this inside bcrypt's 72 bytes, other passwords may match too. */
  private static final int ENOUGH_OF_A_DIGEST = 16;

  private final Recipe recipe;
  private final byte[] salt;
  private final byte[] salt2;
  private final SiteSecret secret;
  private final int resultBytes;
  private final boolean cutsDigestShort;

  /** Rehearses once, so that a salt or secret that does not suit the recipe is refused now. */
  BoundRecipe(Recipe recipe, byte[] salt, byte[] salt2, SiteSecret secret) {
    this.recipe = recipe;
    this.salt = salt;
    this.salt2 = salt2;
    this.secret = secret;
    try {
      this.resultBytes = price(SAMPLE_PASSWORD).resultBytes();
    } catch (SaltmillException e) {
      throw SaltmillException.malformed(String.valueOf(e.getMessage()));
    }
    int seen =
        isBcrypt() && missingSecret().isEmpty() ? bytesSeenAfter(new byte[0]) : Bcrypt.KEY_BYTES;
    if (seen == 0) {
      throw SaltmillException.malformed(
          "72 bytes come before $p, and bcrypt reads no more, so any password would match");
    }
    this.cutsDigestShort = seen < ENOUGH_OF_A_DIGEST && hashesPassword();
  }

  /** With the secret that the options give or name. It is needed only to verify. */
  public BoundRecipe keyed(FormatOptions options) {
    if (!recipe.uses(Expr.Variable.SECRET)) {
      return this;
    }
    SiteSecret named =
        options
            .withDefault(SECRET_NAME, secret.name())
            .get(SECRET_NAME, name -> new SiteSecret(name, new byte[0], new byte[0]));
    return with(with(named).withSecretFrom(options).secret.checked());
  }

  /** With the secret that the options give, if they do. What the hash records stays as it is. */
  public BoundRecipe withSecretFrom(FormatOptions options) {
    return recipe.uses(Expr.Variable.SECRET) && options.find(SECRET).isPresent()
        ? options.get(SECRET, value -> withSecret(value.getBytes(UTF_8)))
        : this;
  }

  public BoundRecipe withSecret(byte[] value) {
    if (value.length == 0) {
      throw SaltmillException.malformed("it is empty");
    }
    return with(secret.with(value));
  }

  private BoundRecipe with(SiteSecret other) {
    return new BoundRecipe(recipe, salt, salt2, other);
  }

  public byte[] salt() {
    return salt.clone();
  }

  /** The name of the secret that it needs and has not been given. */
  public Optional<String> missingSecret() {
    return recipe.uses(Expr.Variable.SECRET) && !secret.isAtHand()
        ? Optional.of(secret.name())
        : Optional.empty();
  }

  /** Whether its secret is known not to be the one that the hash was recorded with. */
  public boolean hasOtherSecret() {
    return secret.failsCheck();
  }

  /** The reading of a string that is the recipe's value, in any spelling of hex or Base64. */
  public Reading read(String stored) {
    return reading(
        digestIn(stored)
            .orElseThrow(
                () ->
                    SaltmillException.malformed(
                        "it is not in the form of the recipe's value, whose digest has %s bytes"
                            .formatted(resultBytes))));
  }

  /** The reading of the recipe's value, where the format has decoded its hex or Base64. */
  public Reading reading(byte[] digest) {
    return around(Reading.of(RecipeValue.ID, Parameters.NONE, new byte[0], digest));
  }

  /**
   * The reading of a bcrypt, Argon2 or phpass string, for a recipe with that function outermost.
   */
  public Reading around(Reading inner) {
    check(inner.setting());
    return inner.via(this);
  }

  /** Refuses a setting that is not the one to take the recipe's result. */
  public void check(Setting setting) {
    if (!recipe
        .family()
        .map(family -> family.includes(setting))
        .orElse(setting.scheme().equals(RecipeValue.ID))) {
      throw SaltmillException.malformed("its scheme is not the recipe's outermost function");
    }
    if (recipe.family().isEmpty() && setting.outputBytes() != resultBytes) {
      throw SaltmillException.malformed(
          "the digest has %s bytes and not %s".formatted(setting.outputBytes(), resultBytes));
    }
  }

  Optional<byte[]> digestIn(String stored) {
    return recipe.storedValue().read(stored, new Rehearsal(SAMPLE_PASSWORD, ingredients()));
  }

  @Override
  public String id() {
    return RecipeValue.ID;
  }

  /** A recipe may need engines, so it runs only through {@link #run}. */
  @Override
  public byte[] prepare(byte[] password, Setting setting) {
    throw new UnsupportedOperationException("a recipe needs the catalog to run");
  }

  /** The input of the base's scheme. */
  public byte[] run(byte[] password, Catalog catalog, Executor spareCores) {
    if (missingSecret().isPresent()) {
      throw new IllegalStateException("the recipe has not been given its secret");
    }
    return result(
        new Evaluation(password, ingredients()) {
          @Override
          byte[] hash(Expr.Hashed call, List<byte[]> arguments) {
            return call.hasher().apply(arguments, catalog, spareCores);
          }
        });
  }

  /** Runs nothing slow. */
  public Price price(byte[] password) {
    var rehearsal = new Rehearsal(password, ingredients());
    byte[] result = result(rehearsal);
    Evaluation.wipe(result);
    return rehearsal.price(result.length);
  }

  /** Whether a step changes this password, or bcrypt does not see where it ends. */
  @Override
  public boolean blurs(byte[] password) {
    try {
      return Losses.occur(recipe.body(), password)
          || cutsDigestShort
          || (isBcrypt() && bytesSeenAfter(password) == 0);
    } catch (SaltmillException e) {
      // The password is at the very limit of the recipe's values.
      return true;
    }
  }

  /** The normal form that the password always goes through: "none", "nfc" or "nfkc". */
  public String normalForm() {
    return recipe.shape().form().name().toLowerCase(Locale.ROOT);
  }

  /** Whether the base's scheme is given only a digest of the password. */
  public boolean hashesPassword() {
    return !recipe.shape().has(Shape.Trait.SHOWS_PASSWORD);
  }

  private boolean isBcrypt() {
    return recipe.family().equals(Optional.of(Family.BCRYPT));
  }

  /** How many bytes bcrypt reads from the first that one more character would decide. */
  private int bytesSeenAfter(byte[] password) {
    byte[] longer = Arrays.copyOf(password, password.length + 1);
    var results = new ArrayList<byte[]>();
    // Several, because two stand-ins for a digest may start alike.
    for (char added = '0'; added <= '3'; added++) {
      longer[password.length] = (byte) added;
      results.add(result(new Rehearsal(longer, ingredients())));
    }
    int first =
        results.stream()
            .mapToInt(result -> Arrays.mismatch(results.get(0), result))
            .filter(at -> at >= 0)
            .min()
            .orElse(Bcrypt.KEY_BYTES);
    results.forEach(Evaluation::wipe);
    Evaluation.wipe(longer);
    return Math.max(0, Bcrypt.KEY_BYTES - first);
  }

  private byte[] result(Evaluation evaluation) {
    return recipe.family().isPresent()
        ? evaluation.valueOf(recipe.body())
        : recipe.storedValue().digest(evaluation);
  }

  private Ingredients ingredients() {
    return new Ingredients(salt, salt2, secret.isAtHand() ? secret.value() : SAMPLE_SECRET);
  }

  /** Its fields in a {@code $saltmill$} string, each after a comma. The secret is never one. */
  public String spell() {
    return field("recipe", recipe.text().getBytes(UTF_8))
        + field("s1", salt)
        + field("s2", salt2)
        + (secret.name().equals(RecipeSecrets.DEFAULT_NAME) ? "" : ",k=" + secret.name())
        + field("kc", secret.check());
  }

  private static String field(String name, byte[] value) {
    return value.length == 0 ? "" : "," + name + "=" + Syntax.base64(value);
  }

  /** Takes what {@link #spell} wrote out of a layer's fields. */
  public static BoundRecipe take(Fields fields) {
    Recipe recipe = Recipe.parse(new String(fields.takeBytes("recipe"), UTF_8));
    BoundRecipe salted = recipe.salted(fields.takeBytes("s1"), fields.takeBytes("s2"));
    return recipe.uses(Expr.Variable.SECRET)
        ? salted.with(
            new SiteSecret(
                fields.take("k").orElse(RecipeSecrets.DEFAULT_NAME),
                fields.takeBytes("kc"),
                new byte[0]))
        : salted;
  }
}
