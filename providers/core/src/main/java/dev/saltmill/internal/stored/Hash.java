package dev.saltmill.internal.stored;

import java.security.MessageDigest;

/** Layers and the digest that the right password gives under them. */
@SuppressWarnings("ArrayRecordComponent") // Compared only through matches, in constant time.
public record Hash(Layers layers, byte[] digest) implements Stored {
  public boolean matches(byte[] candidate) {
    return MessageDigest.isEqual(candidate, digest);
  }

  /** Whether the two take the same passwords, because they agree in every layer and the digest. */
  public boolean isSameAs(Stored other) {
    return other instanceof Hash hash
        && matches(hash.digest)
        && LayeredSyntax.spell(layers).equals(LayeredSyntax.spell(hash.layers));
  }

  @Override
  public String toString() {
    return "Hash" + layers.settings();
  }
}
