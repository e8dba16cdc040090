package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.error.UnjudgedGuess;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.scheme.Setting;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secrets of old systems: Argon2's, named by {@code keyid}, and the {@code $k} of recipes. */
final class Secrets {
  private final Map<String, byte[]> byId;
  private final @Nullable Pepper pepper;

  /** Takes Argon2's secrets by their ids in Base64 without padding. */
  Secrets(Map<String, byte[]> byId, @Nullable Pepper pepper) {
    this.byId = Map.copyOf(byId);
    this.pepper = pepper;
  }

  /** The secret of a setting; empty if it names none. */
  byte[] of(Setting setting) {
    String id = Syntax.base64(setting.keyId());
    byte[] secret = id.isEmpty() ? new byte[0] : byId.get(id);
    if (secret == null) {
      throw new SaltmillException(
          Reason.UNKNOWN_KEY,
          "the hash was made with a secret that is not here (see its keyid); configure that Argon2"
              + " secret");
    }
    return secret;
  }

  /** The layers, with the keystore's secret in a recipe that needs one and was given none. */
  Layers completed(Layers layers) {
    return layers.withRecipe(
        recipe -> recipe.missingSecret().map(name -> fromKeystore(recipe, name)).orElse(recipe));
  }

  /** The same for what computes no digest, and so can do without. */
  Layers completedIfAble(Layers layers) {
    try {
      return completed(layers);
    } catch (SaltmillException e) {
      return layers;
    }
  }

  private BoundRecipe fromKeystore(BoundRecipe recipe, String name) {
    byte[] secret =
        Optional.ofNullable(pepper)
            .flatMap(present -> present.keys().holder().recipeSecret(name))
            .orElseThrow(
                () ->
                    new SaltmillException(
                        Reason.UNKNOWN_KEY,
                        "the hash's recipe needs the old system's secret; give it as the format"
                            + " option secret, or put it in the pepper keystore with 'saltmill keys"
                            + " add-secret "
                            + name
                            + "'"));
    try {
      return recipe.withSecret(secret);
    } catch (SaltmillException e) {
      throw new SaltmillException(
          Reason.UNKNOWN_KEY,
          "the keystore's secret %s does not suit the hash's recipe: %s"
              .formatted(name, e.getMessage()));
    }
  }

  /**
   * A failed comparison is no verdict if it was made with the wrong secret. The check comes only
   * after it, so that a hash that was recorded with a mistyped secret still takes the right one.
   */
  static void checkBlameless(Layers layers) {
    if (layers.base().recipe().filter(BoundRecipe::hasOtherSecret).isPresent()) {
      throw new UnjudgedGuess(
          "the recipe's secret is not the one that the hash was recorded with, so the password"
              + " cannot be judged; correct the format option secret, or the keystore's secret");
    }
  }
}
