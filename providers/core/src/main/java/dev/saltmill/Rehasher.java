package dev.saltmill;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.Seal;
import java.util.Optional;

/** The rules for what replaces a hash once its password has been shown. */
record Rehasher(
    Digester digester, Hasher hasher, Upgrader upgrader, Peppering peppering, Profile profile) {
  /** Whether a sign-in with an ordinary password would replace this hash. */
  boolean isReplacementDue(StoredHash stored) {
    return needsRehash(stored) || needsRespelling(stored) || peppering.isDue(stored.content());
  }

  /** What should replace a hash whose password has just been shown. */
  Optional<Job<String>> replacement(Password password, StoredHash stored) {
    try {
      return strengthened(password, stored).or(() -> upgrader.pepperIfDue(stored));
    } catch (SaltmillException e) {
      // The profile cannot take this password or another wrap. That must not fail a good sign-in.
      return upgrader.pepperIfDue(stored);
    }
  }

  private Optional<Job<String>> strengthened(Password password, StoredHash stored) {
    Layers layers = stored.layers();
    Optional<Seal> seal = peppering.after(stored.content());
    if (!needsRehash(stored)) {
      return needsRespelling(stored)
          ? Optional.of(upgrader.rewrite(stored, seal).job().map(Upgrade::hash))
          : Optional.empty();
    }
    if (isSurelyTheirs(password, layers)) {
      Layers fresh = profile.successorOf(layers, seal.isPresent());
      return Optional.of(hasher.hash(password, stored.prefix(), fresh, seal));
    }
    return profile.isMetBy(layers) || layers.relief()
        ? Optional.empty()
        : Optional.of(upgrader.wrap(stored).job().map(Upgrade::hash));
  }

  private boolean needsRehash(StoredHash stored) {
    Layers layers = stored.layers();
    boolean pepperTakesOver =
        layers.base().isKeyed() && peppering.after(stored.content()).isPresent();
    boolean lacksRelief = profile.hasRelief() && !layers.relief() && !layers.base().isKeyed();
    return profile.mayReplace(layers)
        && (!layers.wraps().isEmpty()
            || !profile.isMetBy(layers)
            || layers.base().recipe().isPresent()
            || lacksRelief
            || pepperTakesOver);
  }

  /** A foreign hash that meets the profile may be stronger than it, so it only changes spelling. */
  private boolean needsRespelling(StoredHash stored) {
    return profile.isMetBy(stored.layers()) && !peppering.formats().isOwn(stored.found());
  }

  /** Rehashing a near miss that the old scheme accepted would lock out the real password. */
  boolean isSurelyTheirs(Password password, Layers layers) {
    // A secret before the password decides where bcrypt cuts.
    Base base = digester.secrets().completedIfAble(layers).base();
    return !password.hasNul() && !digester.truncates(password, base) && !password.lend(base::blurs);
  }
}
