package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.StrictBase64;
import java.util.function.Function;

/** A client's answer to a {@link Challenge}. It is as secret as a password; closing it wipes it. */
public final class Proof implements AutoCloseable {
  private final Password bytes;

  private Proof(byte[] bytes) {
    this.bytes = new Password(bytes);
  }

  /**
   * Decodes standard Base64, padded or not.
   *
   * @throws SaltmillException if it is not Base64
   */
  public static Proof of(String base64) {
    try {
      return new Proof(StrictBase64.decode(base64));
    } catch (IllegalArgumentException e) {
      throw new SaltmillException(
          Reason.INVALID_PROOF, "the proof is not Base64; encode it with the standard alphabet");
    }
  }

  <T> T lend(Function<byte[], T> use) {
    return bytes.lend(use);
  }

  int length() {
    return bytes.length();
  }

  @Override
  public void close() {
    bytes.close();
  }

  @Override
  public String toString() {
    return "Proof[hidden]";
  }
}
