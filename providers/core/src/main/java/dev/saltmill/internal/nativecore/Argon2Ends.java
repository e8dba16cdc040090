package dev.saltmill.internal.nativecore;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.List;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.bouncycastle.util.Pack;

/** The BLAKE2b steps before and after Argon2 fills its memory (RFC 9106, sections 3.2 and 3.3). */
final class Argon2Ends {
  private static final int FULL = 64;

  private final Blake2bDigest full = new Blake2bDigest(8 * FULL);

  /** H0, followed by eight free bytes for {@link #startBlock}. */
  byte[] seed(Argon2 variant, Setting setting, Input input) {
    Parameters parameters = setting.parameters();
    update(full, parameters.getInt("p"));
    update(full, setting.outputBytes());
    update(full, parameters.getInt("m"));
    update(full, parameters.getInt("t"));
    update(full, parameters.getInt("v"));
    update(full, variant.type());
    for (byte[] field :
        List.of(input.password(), setting.salt(), input.secret(), setting.associatedData())) {
      update(full, field.length);
      full.update(field, 0, field.length);
    }
    byte[] seed = new byte[FULL + 8];
    full.doFinal(seed, 0);
    return seed;
  }

  /** Computes block 0 or 1 of a lane. */
  void startBlock(byte[] seed, int lane, int index, byte[] block) {
    Pack.intToLittleEndian(index, seed, FULL);
    Pack.intToLittleEndian(lane, seed, FULL + 4);
    stretch(seed, block);
  }

  /** H': BLAKE2b with an output of any length. */
  void stretch(byte[] in, byte[] out) {
    Blake2bDigest first = digestOf(out.length);
    update(first, out.length);
    first.update(in, 0, in.length);
    first.doFinal(out, 0);
    // Each link of the chain overwrites the second half of the one before.
    for (int at = 0; out.length - at > FULL; at += FULL / 2) {
      Blake2bDigest next = digestOf(out.length - at - FULL / 2);
      next.update(out, at, FULL);
      next.doFinal(out, at + FULL / 2);
    }
  }

  private Blake2bDigest digestOf(int bytesLeft) {
    return bytesLeft >= FULL ? full : new Blake2bDigest(8 * bytesLeft);
  }

  private static void update(Blake2bDigest digest, int value) {
    digest.update(Pack.intToLittleEndian(value), 0, 4);
  }
}
