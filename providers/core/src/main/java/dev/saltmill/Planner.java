package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import dev.saltmill.internal.stored.Seal;
import dev.saltmill.scheme.Input;
import java.util.Arrays;
import java.util.Optional;

/** The rules for hashing, verifying and rehashing a password towards one profile. */
final class Planner {
  private final Catalog catalog;
  private final Pricing pricing;
  private final Peppering peppering;
  private final Secrets secrets;
  private final OwnHashes own;
  private final Profile profile;
  private final Upgrader upgrader;

  Planner(Pricing pricing, Peppering peppering, Secrets secrets, OwnHashes own) {
    this.catalog = pricing.catalog();
    this.pricing = pricing;
    this.peppering = peppering;
    this.secrets = secrets;
    this.own = own;
    this.profile = own.current();
    this.upgrader = new Upgrader(pricing, peppering, profile);
  }

  Job<String> hash(Password password) {
    return hash(password, "", profile.newLayers(), peppering.forNew());
  }

  private Job<String> hash(Password password, String prefix, Layers layers, Optional<Seal> seal) {
    seal.ifPresent(layer -> peppering.checkAvailable());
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
    return digest.map(bytes -> peppering.write(prefix, new Hash(layers, bytes), seal));
  }

  Job<Verdict> verify(Password password, StoredHash stored) {
    var summary = Verdict.Summary.of(stored, catalog, profile);
    if (stored.isLocked()) {
      // With nothing to match, do the work anyway: the time taken must not tell which accounts
      // exist.
      Job<byte[]> digest = digest(password, profile.newLayers());
      return new Job<>(
          digest.demand(),
          spareCores -> {
            peppering.rehearse();
            Arrays.fill(digest.run(spareCores), (byte) 0);
            return Verdict.wrong(summary);
          });
    }
    peppering.admit(stored.content());
    StoredHash imported = stored.asImported();
    return stored
        .asOurs()
        .filter(ours -> !differOnlyInForm(imported, ours) || isRenormalized(password, imported))
        .map(ours -> verifyBoth(password, imported, ours, summary))
        .orElseGet(
            () ->
                matches(password, imported)
                    .map(
                        valid ->
                            valid
                                ? new Verdict(true, replacement(password, imported), false, summary)
                                : Verdict.wrong(summary)));
  }

  /** For a string that may be imported or our own, where that matters to this password. */
  private Job<Verdict> verifyBoth(
      Password password, StoredHash imported, StoredHash ours, Verdict.Summary summary) {
    Job<Boolean> first = matches(password, imported);
    Job<Boolean> second = matches(password, ours);
    return new Job<>(
        first.demand().then(second.demand()),
        spareCores -> {
          boolean asImported = first.run(spareCores);
          boolean asOurs = second.run(spareCores);
          if (!asImported && !asOurs) {
            return Verdict.wrong(summary);
          }
          // A normal form leaves its own results as they are, so the reading that matched takes the
          // real password too. Escaping does not, and then neither reading is safe to keep.
          boolean settled = (asImported && asOurs) || differOnlyInForm(imported, ours);
          return new Verdict(
              true,
              settled ? replacement(password, asImported ? imported : ours) : Optional.empty(),
              false,
              summary);
        });
  }

  private static boolean differOnlyInForm(StoredHash imported, StoredHash ours) {
    Base base = imported.layers().base();
    Layers plain = Layers.of(new Base(base.setting(), base.dialect(), NormalForm.NONE));
    return new Hash(plain, ((Hash) imported.content()).digest()).isSameAs(ours.content());
  }

  private static boolean isRenormalized(Password password, StoredHash stored) {
    return password.lend(stored.layers().base().normalForm()::changes);
  }

  private Job<Boolean> matches(Password password, StoredHash stored) {
    Job<byte[]> digest = digest(password, stored.layers());
    boolean padded = isPadded(password, stored.layers().base());
    return new Job<>(
        digest.demand(),
        spareCores -> peppering.matches(stored.content(), () -> digest.run(spareCores)) && !padded);
  }

  /**
   * Whether the scheme would overlook NULs that were added to the password. Only our own hashes
   * rule them out: elsewhere they may be part of the real one.
   */
  private boolean isPadded(Password password, Base base) {
    return password.endsWithNul()
        && own.include(base)
        && catalog
            .scheme(base.setting().scheme())
            .padsWithNuls(base.setting(), password.lend(base::inputBytes));
  }

  /** Whether a sign-in with an ordinary password would replace this hash. */
  boolean isReplacementDue(StoredHash stored) {
    return needsRehash(stored) || needsRespelling(stored) || peppering.isDue(stored.content());
  }

  private Job<byte[]> digest(Password password, Layers layers) {
    pricing.limits().check(password);
    Demand demand = pricing.checked(layers, password.lend(layers.base()::inputBytes), "the hash");
    byte[] secret = secrets.of(layers.base().setting());
    return new Job<>(
        demand,
        spareCores ->
            password.lend(bytes -> layers.digest(new Input(bytes, secret, spareCores), catalog)));
  }

  /** What should replace a hash whose password has just been shown. */
  private Optional<Job<String>> replacement(Password password, StoredHash stored) {
    try {
      return strengthened(password, stored).or(() -> peppering.replacement(stored));
    } catch (SaltmillException e) {
      // The profile cannot take this password or another wrap. That must not fail a good sign-in.
      return peppering.replacement(stored);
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
    if (isSurelyTheirs(password, layers.base())) {
      Layers fresh = profile.successorOf(layers, seal.isPresent());
      return Optional.of(hash(password, stored.prefix(), fresh, seal));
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
            || lacksRelief
            || pepperTakesOver);
  }

  /** A foreign hash that meets the profile may be stronger than it, so it only changes spelling. */
  private boolean needsRespelling(StoredHash stored) {
    return profile.isMetBy(stored.layers()) && !peppering.formats().isOwn(stored.found());
  }

  /** Rehashing a near miss that the old scheme accepted would lock out the real password. */
  boolean isSurelyTheirs(Password password, Base base) {
    return !password.hasNul() && !isTruncated(password, base) && !password.lend(base::blurs);
  }

  private boolean isTruncated(Password password, Base base) {
    return catalog.scheme(base.setting().scheme()).truncates(password.lend(base::inputBytes));
  }
}
