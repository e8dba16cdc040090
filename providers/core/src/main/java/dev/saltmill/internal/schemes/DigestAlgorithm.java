package dev.saltmill.internal.schemes;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;

/** The JDK's message digests, which run on the processor's SHA instructions where it has them. */
public enum DigestAlgorithm {
  MD5("MD5", 16, 64),
  SHA1("SHA-1", 20, 64),
  SHA256("SHA-256", 32, 64),
  SHA512("SHA-512", 64, 128);

  private final String jcaName;
  private final int outputBytes;
  private final int blockBytes;

  DigestAlgorithm(String jcaName, int outputBytes, int blockBytes) {
    this.jcaName = jcaName;
    this.outputBytes = outputBytes;
    this.blockBytes = blockBytes;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public int outputBytes() {
    return outputBytes;
  }

  int blockBytes() {
    return blockBytes;
  }

  /** The work of digesting a message once, in the units of {@link Cost}. */
  double work(double messageBytes) {
    return (Math.floor((messageBytes + blockBytes / 8.0) / blockBytes) + 1) * blockBytes / 128;
  }

  public MessageDigest create() {
    try {
      return MessageDigest.getInstance(jcaName);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JDK has no " + jcaName, e);
    }
  }
}
