package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Reading;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.scheme.Setting;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.MD4Digest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.engines.DESEngine;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Pack;

/**
 * The unsalted values that mail protocols derive from a password. Each costs no more than a digest
 * and is worth no scheme of its own, so it is a dialect: the hash is the SHA-256 of the value.
 */
enum UnsaltedValue implements Dialect {
  /** MD5's state after HMAC's outer pad, and after its inner pad. */
  CRAM_MD5,
  /** Dovecot widens each byte, which is UTF-16 only for ASCII. The same goes for RPA. */
  NTLM,
  RPA,
  LANMAN;

  private static final int MD5_BLOCK_BYTES = 64;
  private static final int LANMAN_HALF_BYTES = 7;

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  int valueBytes() {
    return this == CRAM_MD5 ? 32 : 16;
  }

  Reading reading(byte[] value) {
    DigestAlgorithm sha256 = DigestAlgorithm.SHA256;
    return Readings.digest(sha256, false, 1, new byte[0], sha256.create().digest(value)).via(this);
  }

  @Override
  public byte[] prepare(byte[] password, Setting setting) {
    return switch (this) {
      case CRAM_MD5 -> hmacStates(password);
      case NTLM -> widened(new MD4Digest(), password, false);
      case RPA -> widened(new MD5Digest(), password, true);
      case LANMAN -> lanManager(password);
    };
  }

  /** LAN Manager ignores case, so even a password in capitals may not be the real one. */
  @Override
  public boolean blurs(byte[] password) {
    return this == LANMAN;
  }

  private static byte[] digest(Digest digest, byte[] message) {
    digest.update(message, 0, message.length);
    byte[] output = new byte[digest.getDigestSize()];
    digest.doFinal(output, 0);
    return output;
  }

  private static byte[] widened(Digest digest, byte[] password, boolean bigEndian) {
    for (byte b : password) {
      digest.update(bigEndian ? 0 : b);
      digest.update(bigEndian ? b : 0);
    }
    return digest(digest, new byte[0]);
  }

  private static byte[] hmacStates(byte[] password) {
    byte[] key =
        password.length > MD5_BLOCK_BYTES ? digest(new MD5Digest(), password) : password.clone();
    ByteBuffer states = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    for (int pad : new int[] {0x5c, 0x36}) {
      var md5 = new MD5Digest();
      for (int i = 0; i < MD5_BLOCK_BYTES; i++) {
        md5.update((byte) (pad ^ (i < key.length ? key[i] : 0)));
      }
      // Bouncy Castle encodes 16 bytes of buffer and counters, and then the four words.
      byte[] encoded = md5.getEncodedState();
      IntStream.range(4, 8).forEach(word -> states.putInt(Pack.bigEndianToInt(encoded, 4 * word)));
      Arrays.fill(encoded, (byte) 0);
      md5.reset();
    }
    Arrays.fill(key, (byte) 0);
    return states.array();
  }

  private static byte[] lanManager(byte[] password) {
    byte[] output = new byte[16];
    byte[] key = new byte[8];
    for (int half = 0; half < 2; half++) {
      long bits = 0;
      for (int i = half * LANMAN_HALF_BYTES; i < (half + 1) * LANMAN_HALF_BYTES; i++) {
        int b = i < password.length ? password[i] & 0xff : 0;
        bits = (bits << 8) | (b >= 'a' && b <= 'z' ? b - 'a' + 'A' : b);
      }
      // DES takes seven bits from each byte of its key.
      for (int i = 0; i < key.length; i++) {
        key[i] = (byte) ((bits >> (49 - 7 * i)) << 1);
      }
      var des = new DESEngine();
      des.init(true, new KeyParameter(key));
      des.processBlock("KGS!@#$%".getBytes(US_ASCII), 0, output, 8 * half);
    }
    Arrays.fill(key, (byte) 0);
    return output;
  }
}
