package dev.saltmill.internal.schemes;

import java.util.Arrays;
import java.util.function.Consumer;
import org.bouncycastle.crypto.engines.Salsa20Engine;

/** scrypt's BlockMix, on a block in yescrypt's word order. */
final class BlockMix implements Consumer<long[]> {
  /** The longs in 64 bytes, the unit that Salsa20 and pwxform work on. */
  static final int PIECE = 8;

  private final long[] chain;
  private final int[] in = new int[16];
  private final int[] out = new int[16];

  BlockMix(int r) {
    this.chain = new long[16 * r];
  }

  /**
   * Which of Salsa20's words is held at a position. yescrypt keeps them in the order that suits
   * SIMD code, and pwxform's result depends on it.
   */
  static int wordAt(int position) {
    return (5 * position) & 15;
  }

  @Override
  public void accept(long[] block) {
    for (int at = 0; at < block.length; at += PIECE) {
      for (int i = 0; i < PIECE; i++) {
        chain[at + i] =
            block[at + i] ^ (at == 0 ? block[block.length - PIECE + i] : chain[at - PIECE + i]);
      }
      salsa(chain, at, 8);
    }
    // Even pieces go to the first half, odd ones to the second.
    for (int piece = 0; piece < block.length / PIECE; piece++) {
      System.arraycopy(
          chain, piece * PIECE, block, piece / 2 * PIECE + piece % 2 * (block.length / 2), PIECE);
    }
  }

  void salsa(long[] block, int at, int rounds) {
    for (int i = 0; i < PIECE; i++) {
      in[wordAt(2 * i)] = (int) block[at + i];
      in[wordAt(2 * i + 1)] = (int) (block[at + i] >>> 32);
    }
    Salsa20Engine.salsaCore(rounds, in, out);
    for (int i = 0; i < PIECE; i++) {
      block[at + i] = (out[wordAt(2 * i)] & 0xffffffffL) | ((long) out[wordAt(2 * i + 1)] << 32);
    }
  }

  void wipe() {
    Arrays.fill(chain, 0);
    Arrays.fill(in, 0);
    Arrays.fill(out, 0);
  }
}
