package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;

/** The rules for hashing, verifying, wrapping and rehashing towards one profile. */
final class Planner {
  /** A wrapped hash must leave room under the work limit for a passphrase of this length. */
  private static final int LONG_PASSWORD_BYTES = 256;

  private final Catalog catalog;
  private final Pricing pricing;
  private final Formats formats;
  private final Profile profile;

  Planner(Pricing pricing, Formats formats, Profile profile) {
    this.catalog = pricing.catalog();
    this.pricing = pricing;
    this.formats = formats;
    this.profile = profile;
  }

  Job<String> hash(Password password, NormalForm inherited) {
    Layers layers = Layers.of(profile.newBase(inherited));
    Job<byte[]> digest = digest(password, layers);
    if (password.hasNul()) {
      throw new SaltmillException(
          Reason.INVALID_PASSWORD,
          "a new password may not hold a NUL, because other systems cut it there");
    }
    if (isTruncated(password, layers.base())) {
      throw new SaltmillException(
          Reason.INVALID_PASSWORD,
          profile.scheme() + " would cut a password of this length; use an Argon2id profile");
    }
    return digest.map(bytes -> formats.write(new Hash(layers, bytes)));
  }

  Job<Verdict> verify(Password password, StoredHash stored) {
    // With nothing to match, do the work anyway: the time taken must not tell which accounts exist.
    Layers layers =
        stored.isLocked() ? Layers.of(profile.newBase(NormalForm.NONE)) : stored.hash().layers();
    return digest(password, layers)
        .map(
            digest -> {
              boolean valid = !stored.isLocked() && stored.hash().matches(digest);
              Arrays.fill(digest, (byte) 0);
              return valid ? new Verdict(true, replacement(password, stored)) : Verdict.WRONG;
            });
  }

  UpgradePlan upgrade(StoredHash stored) {
    if (stored.isLocked()) {
      return unchanged(stored);
    }
    if (!profile.isMetBy(stored.hash().layers())) {
      return wrap(stored);
    }
    return stored.isComplete() ? unchanged(stored) : respell(stored);
  }

  private Job<byte[]> digest(Password password, Layers layers) {
    pricing.limits().check(password);
    Demand demand = pricing.checked(layers, password.lend(layers.base()::inputBytes), "the hash");
    return new Job<>(
        demand, spareCores -> password.lend(bytes -> layers.digest(bytes, catalog, spareCores)));
  }

  private UpgradePlan wrap(StoredHash stored) {
    Hash old = stored.hash();
    if (!Layers.canWrap(profile.scheme())) {
      throw new SaltmillException(
          Reason.INVALID_PROFILE,
          "only Argon2id and PBKDF2 wrap; upgrade with a profile of one of them");
    }
    if (old.layers().wraps().size() == Layers.MAX_WRAPS) {
      throw new SaltmillException(
          Reason.TOO_MANY_WRAPS,
          "the hash already has three wraps; it still verifies, and the next sign-in replaces it");
    }
    Setting wrap = profile.newSetting();
    Layers layers = old.layers().wrappedIn(wrap);
    // Never make what verify would refuse: that would lock the user out for good.
    pricing.checked(layers, LONG_PASSWORD_BYTES, "the upgraded hash");
    Function<byte[], String> write =
        digest -> stored.prefix() + formats.write(new Hash(layers, digest));
    int length = write.apply(new byte[wrap.outputBytes()]).length();
    pricing.limits().checkLength(length, "the upgraded hash");
    var job =
        new Job<>(
            pricing.ofWrap(wrap),
            spareCores -> old.layers().wrap(old.digest(), wrap, catalog, spareCores));
    return new UpgradePlan(true, length, job.map(digest -> new Upgrade(write.apply(digest), true)));
  }

  private UpgradePlan respell(StoredHash stored) {
    String text = stored.prefix() + formats.write(stored.hash());
    pricing.limits().checkLength(text.length(), "the upgraded hash");
    return ready(text, true);
  }

  private static UpgradePlan unchanged(StoredHash stored) {
    return ready(stored.text(), false);
  }

  private static UpgradePlan ready(String text, boolean changed) {
    return new UpgradePlan(
        changed, text.length(), new Job<>(Demand.NONE, spareCores -> new Upgrade(text, changed)));
  }

  /** What should replace a hash whose password has just been shown. */
  private Optional<Job<String>> replacement(Password password, StoredHash stored) {
    Layers layers = stored.hash().layers();
    try {
      if (layers.wraps().isEmpty() && profile.isMetBy(layers)) {
        return respelling(stored);
      }
      if (!profile.mayReplace(layers)) {
        return Optional.empty();
      }
      if (isSurelyTheirs(password, layers.base())) {
        return Optional.of(
            hash(password, layers.base().normalForm()).map(fresh -> stored.prefix() + fresh));
      }
      return profile.isMetBy(layers)
          ? Optional.empty()
          : Optional.of(wrap(stored).job().map(Upgrade::hash));
    } catch (SaltmillException e) {
      // The profile cannot take this password or another wrap. That must not fail a good sign-in.
      return Optional.empty();
    }
  }

  /** A foreign hash that meets the profile may be stronger than it, so it only changes spelling. */
  private Optional<Job<String>> respelling(StoredHash stored) {
    if (formats.isOwn(stored.found())) {
      return Optional.empty();
    }
    return Optional.of(respell(stored).job().map(Upgrade::hash));
  }

  /** Rehashing a near miss that the old scheme accepted would lock out the real password. */
  private boolean isSurelyTheirs(Password password, Base base) {
    return !password.hasNul() && !isTruncated(password, base) && !password.lend(base::blurs);
  }

  private boolean isTruncated(Password password, Base base) {
    return catalog.scheme(base.setting().scheme()).truncates(password.lend(base::inputBytes));
  }
}
