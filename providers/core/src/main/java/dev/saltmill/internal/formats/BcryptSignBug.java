package dev.saltmill.internal.formats;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.internal.schemes.Bcrypt;
import dev.saltmill.scheme.Setting;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * Revision 2x: crypt_blowfish before 1.1 sign-extended each password byte while packing the key
 * into words, so a high byte overwrote the ones before it. The damaged words, as 72 bytes, give the
 * same hash under a correct bcrypt.
 */
final class BcryptSignBug implements Dialect {
  private static final Dialect INSTANCE = new BcryptSignBug();

  static final Format FORMAT =
      PatternFormat.prefixed(
          "bcrypt-2x",
          "\\$2x\\$",
          rest -> BcryptFormat.read("$2y$" + rest).via(INSTANCE),
          INSTANCE);

  private BcryptSignBug() {}

  @Override
  public String id() {
    return "2x";
  }

  @Override
  public byte[] prepare(byte[] password, Setting setting) {
    if (!hasHighByte(password)) {
      return password.clone();
    }
    ByteBuffer key = ByteBuffer.allocate(Bcrypt.KEY_BYTES);
    int word = 0;
    for (int i = 0; i < Bcrypt.KEY_BYTES; i++) {
      int at = i % (password.length + 1);
      word = (word << 8) | (at == password.length ? 0 : (int) password[at]);
      if (i % 4 == 3) {
        key.putInt(word);
      }
    }
    return key.array();
  }

  @Override
  public boolean blurs(byte[] password) {
    // The bytes that a high byte overwrote could be anything, but the high byte itself shows.
    return hasHighByte(password);
  }

  private static boolean hasHighByte(byte[] password) {
    return IntStream.range(0, password.length).anyMatch(i -> password[i] < 0);
  }
}
