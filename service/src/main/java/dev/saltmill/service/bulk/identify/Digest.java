package dev.saltmill.service.bulk.identify;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The digests that the search computes for itself. */
enum Digest {
  MD5("MD5", 16),
  SHA1("SHA-1", 20),
  SHA224("SHA-224", 28),
  SHA256("SHA-256", 32),
  SHA384("SHA-384", 48),
  SHA512("SHA-512", 64);

  /** Those that are often found inside another function. */
  static final List<Digest> COMMON = List.of(MD5, SHA1, SHA256, SHA512);

  private final String jcaName;
  final int bytes;

  Digest(String jcaName, int bytes) {
    this.jcaName = jcaName;
    this.bytes = bytes;
  }

  static Stream<Digest> ofLength(int bytes) {
    return Stream.of(values()).filter(digest -> digest.bytes == bytes);
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The units of work for one call on so many bytes, roughly. */
  long work(int inputBytes) {
    return (bytes > 32 ? 2L : 1L) + inputBytes / 64L;
  }

  MessageDigest engine() {
    try {
      return MessageDigest.getInstance(jcaName);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JDK has no " + jcaName, e);
    }
  }

  Mac mac(byte[] key) {
    String name = "Hmac" + name();
    try {
      Mac mac = Mac.getInstance(name);
      // The JDK refuses an empty key, and HMAC pads every key with zeros.
      mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, name));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JDK has no " + name, e);
    }
  }
}
