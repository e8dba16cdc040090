package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.Seal;
import dev.saltmill.scheme.Setting;
import java.util.Optional;

/** The rules for changing a hash without its password: wrapping, respelling and peppering. */
record Upgrader(Pricing pricing, Peppering peppering, Profile profile) {
  /** A wrapped hash must leave room under the work limit for a passphrase of this length. */
  private static final int LONG_PASSWORD_BYTES = 256;

  UpgradePlan upgrade(StoredHash stored) {
    return stored.isLocked() || stored.layers().relief() || profile.isMetBy(stored.layers())
        ? pepper(stored)
        : admitted(stored, wrap(stored));
  }

  UpgradePlan pepper(StoredHash stored) {
    return admitted(stored, adopt(stored));
  }

  /** As {@link #pepper}, for a hash whose origin is trusted. */
  UpgradePlan adopt(StoredHash stored) {
    stored.checkUnambiguous(profile);
    return stored.isLocked() || (stored.isComplete() && !peppering.isDue(stored.content()))
        ? unchanged(stored)
        : rewrite(stored, peppering.after(stored.content()));
  }

  UpgradePlan removePepper(StoredHash stored) {
    stored.checkUnambiguous(profile);
    return stored.isLocked() || (stored.pepperKey().isEmpty() && stored.isComplete())
        ? unchanged(stored)
        : rewrite(stored, Optional.empty());
  }

  UpgradePlan wrap(StoredHash stored) {
    stored.checkUnambiguous(profile);
    Layers old = stored.layers();
    if (!Layers.canWrap(profile.scheme())) {
      throw new SaltmillException(
          Reason.INVALID_PROFILE,
          "only Argon2id and PBKDF2 wrap; upgrade with a profile of one of them");
    }
    if (old.wraps().size() == Layers.MAX_WRAPS) {
      throw new SaltmillException(
          Reason.TOO_MANY_WRAPS,
          "the hash already has three wraps; it still verifies, and the next sign-in replaces it");
    }
    Setting wrap = profile.newSetting();
    Layers layers = old.wrappedIn(wrap);
    // Never make what verify would refuse: that would lock the user out for good.
    pricing.checked(layers, LONG_PASSWORD_BYTES, "the upgraded hash");
    Optional<Seal> seal = peppering.after(stored.content());
    var job =
        new Job<>(
            pricing.ofWrap(wrap),
            spareCores -> {
              try (ClearDigest digest = peppering.open(stored.content())) {
                return old.wrap(digest.bytes(), wrap, pricing.catalog(), spareCores);
              }
            });
    return changing(
        peppering.length(stored.prefix(), layers, seal),
        job.map(digest -> peppering.write(stored.prefix(), new Hash(layers, digest), seal)));
  }

  /** The same digest in Saltmill's spelling, under this pepper layer. */
  UpgradePlan rewrite(StoredHash stored, Optional<Seal> seal) {
    return changing(
        peppering.length(stored.prefix(), stored.layers(), seal), resealing(stored, seal));
  }

  /** After a sign-in that changes nothing else, the job that adds or rotates the pepper if due. */
  Optional<Job<String>> pepperIfDue(StoredHash stored) {
    Optional<Seal> seal = peppering.after(stored.content());
    return peppering.isDue(stored.content())
            && peppering.length(stored.prefix(), stored.layers(), seal)
                <= pricing.limits().hashChars()
        ? Optional.of(resealing(stored, seal))
        : Optional.empty();
  }

  private Job<String> resealing(StoredHash stored, Optional<Seal> seal) {
    return Job.light(
        () -> {
          try (ClearDigest digest = peppering.open(stored.content())) {
            return peppering.write(
                stored.prefix(), new Hash(stored.layers(), digest.bytes()), seal);
          }
        });
  }

  private UpgradePlan changing(int length, Job<String> job) {
    pricing.limits().checkLength(length, "the upgraded hash");
    return new UpgradePlan(true, length, job.map(hash -> new Upgrade(hash, true)));
  }

  /** The pepper is opened all the same, so that an altered hash is never called fine. */
  private UpgradePlan unchanged(StoredHash stored) {
    var same = new Upgrade(stored.text(), false);
    return new UpgradePlan(
        false,
        stored.text().length(),
        Job.light(
            () -> {
              if (!stored.isLocked()) {
                peppering.checkOpens(stored.content());
              }
              return same;
            }));
  }

  /**
   * A planted hash must not come out peppered. The check is in the job, so that audits can plan.
   */
  private UpgradePlan admitted(StoredHash stored, UpgradePlan plan) {
    return stored.isLocked()
        ? plan
        : new UpgradePlan(
            plan.changes(),
            plan.length(),
            new Job<>(
                plan.job().demand(),
                spareCores -> {
                  peppering.admit(stored.content());
                  return plan.job().run(spareCores);
                }));
  }
}
