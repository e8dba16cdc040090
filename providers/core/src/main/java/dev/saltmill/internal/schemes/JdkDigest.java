package dev.saltmill.internal.schemes;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import org.bouncycastle.crypto.ExtendedDigest;

/**
 * A JDK digest for Bouncy Castle's HMAC and PBKDF2. The JDK's own PBKDF2 takes only text, and its
 * HMAC refuses an empty key; Bouncy Castle's own digests use no SHA instructions.
 */
final class JdkDigest implements ExtendedDigest {
  private final DigestAlgorithm algorithm;
  private final MessageDigest digest;

  JdkDigest(DigestAlgorithm algorithm) {
    this.algorithm = algorithm;
    this.digest = algorithm.create();
  }

  @Override
  public String getAlgorithmName() {
    return digest.getAlgorithm();
  }

  @Override
  public int getDigestSize() {
    return algorithm.outputBytes();
  }

  @Override
  public int getByteLength() {
    return algorithm.blockBytes();
  }

  @Override
  public void update(byte in) {
    digest.update(in);
  }

  @Override
  public void update(byte[] in, int offset, int length) {
    digest.update(in, offset, length);
  }

  @Override
  public int doFinal(byte[] out, int offset) {
    try {
      return digest.digest(out, offset, getDigestSize());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void reset() {
    digest.reset();
  }
}
