package dev.saltmill.internal.formats;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.SaltedDigest;
import dev.saltmill.internal.schemes.Scrypt;
import dev.saltmill.scheme.Parameters;
import java.util.Arrays;
import java.util.Locale;

/** Readings of the schemes that many systems share. */
final class Readings {
  private Readings() {}

  /** The digest of a name that a pattern has checked, such as {@code sha256} or {@code SHA-256}. */
  static DigestAlgorithm algorithm(String name) {
    return DigestAlgorithm.valueOf(name.replace("-", "").toUpperCase(Locale.ROOT));
  }

  static Reading pbkdf2(DigestAlgorithm digest, long iterations, byte[] salt, byte[] key) {
    return Reading.of("pbkdf2-" + digest.id(), Parameters.of("i", iterations), salt, key);
  }

  static Reading scrypt(long log2N, long r, long p, byte[] salt, byte[] key) {
    return Reading.of(Scrypt.ID, Parameters.of("ln", log2N).and("r", r).and("p", p), salt, key);
  }

  /** From decimal N, r and p. */
  static Reading scrypt(String n, String r, String p, byte[] salt, byte[] key) {
    long blocks = Syntax.number(n, "N");
    if (Long.bitCount(blocks) != 1) {
      throw SaltmillException.malformed("N is not a power of two");
    }
    return scrypt(
        Long.numberOfTrailingZeros(blocks),
        Syntax.number(r, "r"),
        Syntax.number(p, "p"),
        salt,
        key);
  }

  static Reading digest(
      DigestAlgorithm digest, boolean saltFirst, long iterations, byte[] salt, byte[] output) {
    return Reading.of(digest.id(), SaltedDigest.parameters(saltFirst, iterations), salt, output);
  }

  /** PBKDF2 and scrypt would accept what is left of a cut digest, so its length must be checked. */
  static byte[] sized(byte[] digest, int bytes) {
    if (digest.length != bytes) {
      throw SaltmillException.malformed(
          "the digest has %s bytes and not %s".formatted(digest.length, bytes));
    }
    return digest;
  }

  /** A salt that is not empty, repeated or cut to a length. */
  static byte[] repeated(byte[] salt, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = salt[i % salt.length];
    }
    return bytes;
  }

  static byte[] head(byte[] bytes, int length) {
    return Arrays.copyOf(bytes, length);
  }

  static byte[] tail(byte[] bytes, int from) {
    return Arrays.copyOfRange(bytes, from, bytes.length);
  }
}
