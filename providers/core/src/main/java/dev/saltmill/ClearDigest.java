package dev.saltmill;

import java.security.MessageDigest;
import java.util.Arrays;

/** A stored hash's digest with no pepper on it. Closing wipes it. */
final class ClearDigest implements AutoCloseable {
  private final byte[] bytes;

  /** Takes the array over. */
  ClearDigest(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The array itself, which is of use only until this is closed. */
  byte[] bytes() {
    return bytes;
  }

  /** Compares in constant time, and wipes the candidate. */
  boolean matchesAndWipes(byte[] candidate) {
    boolean same = MessageDigest.isEqual(candidate, bytes);
    Arrays.fill(candidate, (byte) 0);
    return same;
  }

  @Override
  public void close() {
    Arrays.fill(bytes, (byte) 0);
  }
}
