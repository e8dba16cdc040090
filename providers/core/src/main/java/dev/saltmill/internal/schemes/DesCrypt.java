package dev.saltmill.internal.schemes;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.KnownAnswer;
import dev.saltmill.scheme.Parameter;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.security.SecureRandom;
import java.util.List;
import org.bouncycastle.util.Pack;

/**
 * The first crypt(3): seven bits of each of the first eight bytes key a DES that two characters of
 * salt have changed.
 */
public final class DesCrypt implements Scheme, Engine {
  public static final String ID = "des-crypt";

  private static final int SALT_CHARS = 2;
  private static final int BLOCK_BYTES = 8;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Standing standing() {
    return Standing.LEGACY;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of();
  }

  @Override
  public void check(Setting setting) {
    if (!new String(setting.salt(), US_ASCII).matches(Crypt64.CHAR + "{2}")
        || setting.outputBytes() != BLOCK_BYTES) {
      throw SaltmillException.malformed(
          "DES crypt has a salt of two characters of ./0-9A-Za-z and a digest of 8 bytes");
    }
  }

  @Override
  public boolean derivesKeys() {
    return false;
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    return Cost.of(0, 50);
  }

  /** From libxcrypt. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(Parameters.NONE, "password", "sa", "1794d51415ba93b5");
  }

  @Override
  public boolean truncates(int passwordBytes) {
    return passwordBytes >= BLOCK_BYTES;
  }

  @Override
  public boolean padsWithNuls(Setting setting, int passwordBytes) {
    return true;
  }

  @Override
  public int outputBytes() {
    return BLOCK_BYTES;
  }

  @Override
  public byte[] newSalt(SecureRandom random) {
    return Crypt64.randomText(random, SALT_CHARS);
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    String text =
        org.apache.commons.codec.digest.UnixCrypt.crypt(
            input.password(), new String(setting.salt(), US_ASCII));
    return decode(text.substring(SALT_CHARS));
  }

  /**
   * The block that 11 characters of the alphabet spell. Unlike later crypts, high bits go first.
   */
  public static byte[] decode(String text) {
    long block = 0;
    for (int i = 0; i < 10; i++) {
      block = (block << 6) | Crypt64.ALPHABET.indexOf(text.charAt(i));
    }
    int last = Crypt64.ALPHABET.indexOf(text.charAt(10));
    if (last % 4 != 0) {
      throw SaltmillException.malformed("the digest ends in the middle of a byte");
    }
    return Pack.longToBigEndian((block << 4) | (last >> 2));
  }

  @Override
  public String kernel() {
    return "Commons Codec";
  }
}
