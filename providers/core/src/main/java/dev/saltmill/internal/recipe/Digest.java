package dev.saltmill.internal.recipe;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import org.bouncycastle.crypto.ExtendedDigest;
import org.bouncycastle.crypto.digests.MD4Digest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA224Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA384Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;

/** The message digests that a recipe can name. */
enum Digest {
  MD4("MD4", 16),
  MD5("MD5", 16),
  SHA1("SHA-1", 20),
  SHA224("SHA-224", 28),
  SHA256("SHA-256", 32),
  SHA384("SHA-384", 48),
  SHA512("SHA-512", 64);

  final int outputBytes;
  private final String jcaName;

  Digest(String jcaName, int outputBytes) {
    this.jcaName = jcaName;
    this.outputBytes = outputBytes;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** From the JDK, which uses the processor's SHA instructions, but which has no MD4. */
  byte[] of(byte[] message) {
    try {
      return (this == MD4
              ? new org.bouncycastle.jcajce.provider.digest.MD4.Digest()
              : MessageDigest.getInstance(jcaName))
          .digest(message);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JDK has no " + jcaName, e);
    }
  }

  /** For Bouncy Castle's HMAC and PBKDF2, which unlike the JDK's take any bytes as a key. */
  ExtendedDigest lightweight() {
    return switch (this) {
      case MD4 -> new MD4Digest();
      case MD5 -> new MD5Digest();
      case SHA1 -> new SHA1Digest();
      case SHA224 -> new SHA224Digest();
      case SHA256 -> new SHA256Digest();
      case SHA384 -> new SHA384Digest();
      case SHA512 -> new SHA512Digest();
    };
  }
}
