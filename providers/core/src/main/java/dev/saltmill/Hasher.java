package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.Seal;
import java.util.Optional;

/** The rules for making a new hash from a password. */
record Hasher(Digester digester, Peppering peppering, Profile profile) {
  Job<String> hash(Password password) {
    return hash(password, "", profile.newLayers(), peppering.forNew());
  }

  Job<String> hash(Password password, String prefix, Layers layers, Optional<Seal> seal) {
    seal.ifPresent(layer -> peppering.checkAvailable());
    Job<byte[]> digest = digester.digest(password, layers);
    if (password.hasNul()) {
      throw new SaltmillException(
          Reason.INVALID_PASSWORD,
          "a new password may not hold a NUL, because other systems cut it there");
    }
    if (digester.truncates(password, layers.base())) {
      throw new SaltmillException(
          Reason.INVALID_PASSWORD,
          profile.scheme() + " would cut a password of this length; use an Argon2id profile");
    }
    return digest.map(bytes -> peppering.write(prefix, new Hash(layers, bytes), seal));
  }
}
