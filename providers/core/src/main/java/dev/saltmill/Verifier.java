package dev.saltmill;

import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import java.util.Arrays;
import java.util.Optional;

/** The rules for checking a password against a stored hash. */
record Verifier(Digester digester, Peppering peppering, OwnHashes own, Rehasher rehasher) {
  Job<Verdict> verify(Password password, StoredHash stored) {
    var summary = Verdict.Summary.of(stored, digester.pricing().catalog(), own.current());
    if (stored.isLocked()) {
      return verifyAgainstNothing(password, summary);
    }
    peppering.admit(stored.content());
    StoredHash imported = stored.asImported();
    return stored
        .asOurs()
        .filter(ours -> !differOnlyInForm(imported, ours) || isRenormalized(password, imported))
        .map(ours -> verifyBoth(password, imported, ours, summary))
        .orElseGet(() -> verifyOne(password, imported, summary));
  }

  private Job<Verdict> verifyOne(Password password, StoredHash stored, Verdict.Summary summary) {
    return matches(password, stored)
        .map(
            valid ->
                valid
                    ? new Verdict(true, rehasher.replacement(password, stored), false, summary)
                    : Verdict.wrong(summary));
  }

  /** Does the work anyway: the time taken must not tell which accounts exist. */
  private Job<Verdict> verifyAgainstNothing(Password password, Verdict.Summary summary) {
    Job<byte[]> digest = digester.digest(password, own.current().newLayers());
    return new Job<>(
        digest.demand(),
        spareCores -> {
          peppering.rehearse();
          Arrays.fill(digest.run(spareCores), (byte) 0);
          return Verdict.wrong(summary);
        });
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
          boolean settled =
              (asImported && (asOurs || takesADigest(imported)))
                  || differOnlyInForm(imported, ours);
          return new Verdict(
              true,
              settled
                  ? rehasher.replacement(password, asImported ? imported : ours)
                  : Optional.empty(),
              false,
              summary);
        });
  }

  /** Nobody's own password is the digest of what was typed, so such a match is no accident. */
  private static boolean takesADigest(StoredHash imported) {
    return imported.layers().base().recipe().filter(BoundRecipe::hashesPassword).isPresent();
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
    Layers layers = digester.secrets().completed(stored.layers());
    Job<byte[]> digest = digester.digest(password, stored, layers);
    boolean padded = isPadded(password, stored.layers().base());
    return new Job<>(
        digest.demand(),
        spareCores -> {
          // Opened first, so that a pepper that does not open costs no slow hash.
          try (ClearDigest expected = peppering.open(stored.content())) {
            if (expected.matchesAndWipes(digest.run(spareCores))) {
              return !padded;
            }
            Secrets.checkBlameless(layers);
            return false;
          }
        });
  }

  /**
   * Whether the scheme would overlook NULs that were added to the password. Only our own hashes
   * rule them out: elsewhere they may be part of the real one.
   */
  private boolean isPadded(Password password, Base base) {
    return password.endsWithNul() && own.include(base) && digester.padsWithNuls(password, base);
  }
}
