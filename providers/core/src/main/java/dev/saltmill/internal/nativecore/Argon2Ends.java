package dev.saltmill.internal.nativecore;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** The BLAKE2b steps before and after Argon2 fills its memory (RFC 9106, sections 3.2 and 3.3). */
final class Argon2Ends {
  private static final int FULL = 64;

  private Argon2Ends() {}

  /** H0, followed by eight free bytes for {@link #startBlock}. */
  static byte[] seed(Argon2 variant, Setting setting, Input input) {
    List<byte[]> fields =
        List.of(input.password(), setting.salt(), input.secret(), setting.associatedData());
    Parameters parameters = setting.parameters();
    byte[] message = new byte[24 + fields.stream().mapToInt(field -> 4 + field.length).sum()];
    ByteBuffer writer = littleEndian(message);
    writer
        .putInt(parameters.getInt("p"))
        .putInt(setting.outputBytes())
        .putInt(parameters.getInt("m"))
        .putInt(parameters.getInt("t"))
        .putInt(parameters.getInt("v"))
        .putInt(variant.type());
    fields.forEach(field -> writer.putInt(field.length).put(field));
    byte[] seed = new byte[FULL + 8];
    hashAndWipe(message, seed);
    return seed;
  }

  /** Computes block 0 or 1 of a lane. */
  static void startBlock(byte[] seed, int lane, int index, byte[] block) {
    littleEndian(seed).putInt(FULL, index).putInt(FULL + 4, lane);
    stretch(seed, block);
  }

  /** H': BLAKE2b with an output of any length. */
  static void stretch(byte[] in, byte[] out) {
    byte[] message = new byte[4 + in.length];
    littleEndian(message).putInt(out.length).put(in);
    hashAndWipe(message, out);
    // Each link of the chain overwrites the second half of the one before.
    for (int at = 0; out.length - at > FULL; at += FULL / 2) {
      int next = at + FULL / 2;
      NativeCore.blake2b(out, at, FULL, out, next, Math.min(FULL, out.length - next));
    }
  }

  private static void hashAndWipe(byte[] message, byte[] out) {
    NativeCore.blake2b(message, 0, message.length, out, 0, Math.min(FULL, out.length));
    Arrays.fill(message, (byte) 0);
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
