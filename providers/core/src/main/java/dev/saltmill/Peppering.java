package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.stored.Binding;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.Seal;
import dev.saltmill.internal.stored.Sealed;
import dev.saltmill.internal.stored.Stored;
import dev.saltmill.pepper.KeyHolder;
import dev.saltmill.pepper.KeyIds;
import dev.saltmill.pepper.Pepper;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens and seals the peppers of one account, and says which key and binding a seal gets. */
record Peppering(
    Formats formats, @Nullable Pepper pepper, @Nullable Tenant tenant, @Nullable String context) {
  /** Starts the context of a stored credential, which holds its tenant already. */
  private static final String CREDENTIAL_MARK = "\0";

  Peppering withTenant(Tenant other) {
    return new Peppering(formats, pepper, other, context);
  }

  Peppering withoutPepper() {
    return new Peppering(formats, null, tenant, null);
  }

  Peppering withContext(@Nullable String other) {
    // An unpaired surrogate would encode as "?", and so bind two accounts alike.
    if (pepper != null
        && other != null
        && (other.isEmpty() || !UTF_8.newEncoder().canEncode(other))) {
      throw new SaltmillException(
          Reason.INVALID_CONTEXT,
          "the context is empty or not well-formed text; send the account's id");
    }
    return new Peppering(formats, pepper, tenant, other);
  }

  /** The pepper layer of a new hash. */
  Optional<Seal> forNew() {
    return Optional.ofNullable(pepper).map(Pepper::activeKey).map(key -> new Seal(key, binding()));
  }

  private Binding binding() {
    if (context == null) {
      return Binding.NONE;
    }
    return tenant != null && tenant.binds() && !context.startsWith(CREDENTIAL_MARK)
        ? Binding.TENANT
        : Binding.CONTEXT;
  }

  /** The pepper layer of whatever replaces this hash. It never comes off or moves back. */
  Optional<Seal> after(Stored old) {
    if (!(old instanceof Sealed sealed)) {
      return forNew();
    }
    String key = sealed.seal().key();
    return Optional.of(
        new Seal(
            forNew().map(Seal::key).filter(active -> KeyIds.isLater(active, key)).orElse(key),
            sealed.seal().binding().atLeast(binding())));
  }

  boolean isDue(Stored old) {
    return !after(old)
        .equals(old instanceof Sealed sealed ? Optional.of(sealed.seal()) : Optional.empty());
  }

  /** Refuses a hash that may have been planted, or that cannot be opened here. Uses no key. */
  void admit(Stored stored) {
    if (pepper != null && pepper.mode() == Pepper.Mode.REQUIRED) {
      if (!(stored instanceof Sealed sealed)) {
        throw planted("has no pepper");
      }
      // Such a hash would work for any account.
      if (context != null && !sealed.seal().bound()) {
        throw planted("is not bound to a context");
      }
    }
    if (stored instanceof Sealed sealed) {
      checkOpenable(sealed.seal());
    }
  }

  /**
   * Uses the key as a verify would, so an unknown account takes as long, and fails when it does.
   */
  void rehearse() {
    forNew().ifPresent(seal -> keys().seal(seal.key(), new byte[32], new byte[32]));
  }

  void checkAvailable() {
    requireNonNull(pepper).keys().checkAvailable();
  }

  /** The hash's digest, with any pepper taken off. */
  ClearDigest open(Stored stored) {
    if (!(stored instanceof Sealed sealed)) {
      return new ClearDigest(((Hash) stored).digest().clone());
    }
    checkOpenable(sealed.seal());
    Layers layers = sealed.layers();
    byte[] digest =
        keys()
            .open(
                sealed.seal().key(),
                sealed.box(),
                layers.digestBytes(),
                associatedData(sealed.seal(), layers))
            .orElseThrow(
                () ->
                    new SaltmillException(
                        Reason.PEPPER_MISMATCH,
                        "the hash's pepper does not open: the hash was altered or belongs to"
                            + " another account; check the context, and who can write to the"
                            + " table"));
    return new ClearDigest(digest);
  }

  /** Refuses a hash whose pepper does not open. */
  void checkOpens(Stored stored) {
    open(stored).close();
  }

  /** Spells a hash after a prefix, and wipes its digest. */
  String write(String prefix, Hash hash, Optional<Seal> seal) {
    try {
      if (seal.isEmpty()) {
        return formats.write(prefix, hash);
      }
      byte[] box =
          keys().seal(seal.get().key(), hash.digest(), associatedData(seal.get(), hash.layers()));
      return formats.write(prefix, new Sealed(hash.layers(), seal.get(), box));
    } finally {
      Arrays.fill(hash.digest(), (byte) 0);
    }
  }

  /** The length of what {@link #write} would give. */
  int length(String prefix, Layers layers, Optional<Seal> seal) {
    int overhead = pepper == null ? 0 : pepper.keys().overheadBytes();
    Stored blank =
        seal.isEmpty()
            ? new Hash(layers, new byte[layers.digestBytes()])
            : new Sealed(layers, seal.get(), new byte[layers.digestBytes() + overhead]);
    return formats.write(prefix, blank).length();
  }

  private void checkOpenable(Seal seal) {
    if (pepper == null || !keys().ids().contains(seal.key())) {
      throw new SaltmillException(
          Reason.UNKNOWN_KEY,
          "the hash needs the pepper key "
              + seal.key()
              + ", which is not here; configure a keystore that has it");
    }
    if (seal.bound() && context == null) {
      throw new SaltmillException(
          Reason.CONTEXT_REQUIRED,
          "the hash is bound to its account; give the context that it was made with");
    }
    if (seal.binding() == Binding.TENANT && tenant == null) {
      throw new SaltmillException(
          Reason.CONTEXT_REQUIRED,
          "the hash is bound to its tenant; give the tenant that it was made for");
    }
  }

  private byte[] associatedData(Seal seal, Layers layers) {
    return seal.associatedData(
        layers,
        switch (seal.binding()) {
          case NONE -> List.of();
          case CONTEXT -> List.of(requireNonNull(context));
          case TENANT -> List.of(requireNonNull(tenant).name(), requireNonNull(context));
        });
  }

  private KeyHolder keys() {
    return requireNonNull(pepper).keys().holder();
  }

  private static SaltmillException planted(String fault) {
    return new SaltmillException(
        Reason.PEPPER_REQUIRED,
        "the hash "
            + fault
            + " and the pepper mode is 'required', so it may have been planted; reset the password,"
            + " or if the hash is genuine, upgrade it in the mode 'migrating'");
  }

  @Override
  public String toString() {
    return "Peppering[" + pepper + "]";
  }
}
