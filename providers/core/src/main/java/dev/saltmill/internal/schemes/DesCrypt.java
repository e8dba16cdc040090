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
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;

/**
 * The first crypt(3): seven bits of each of the first eight bytes key a DES that two characters of
 * salt have changed. With an output of several blocks it is bigcrypt, which does that to each eight
 * bytes of the password, salted by the block before.
 */
public final class DesCrypt implements Scheme, Engine {
  public static final String ID = "des-crypt";

  private static final int SALT_CHARS = 2;
  private static final int BLOCK_BYTES = 8;
  private static final int BLOCK_CHARS = 11;
  private static final int MAX_BLOCKS = 16;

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
        || setting.outputBytes() % BLOCK_BYTES != 0
        || setting.outputBytes() > MAX_BLOCKS * BLOCK_BYTES) {
      throw SaltmillException.malformed(
          "DES crypt has a salt of two characters of ./0-9A-Za-z and 1 to 16 blocks of 8 bytes");
    }
  }

  @Override
  public boolean derivesKeys() {
    return false;
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    return Cost.of(0, 50.0 * setting.outputBytes() / BLOCK_BYTES);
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
    byte[] password = input.password();
    int blocks = setting.outputBytes() / BLOCK_BYTES;
    String salt = new String(setting.salt(), US_ASCII);
    var text = new StringBuilder();
    for (int i = 0; i < blocks; i++) {
      int from = Math.min(i * BLOCK_BYTES, password.length);
      byte[] key = Arrays.copyOfRange(password, from, from + BLOCK_BYTES);
      String block =
          org.apache.commons.codec.digest.UnixCrypt.crypt(key, salt).substring(SALT_CHARS);
      Arrays.fill(key, (byte) 0);
      salt = block.substring(0, SALT_CHARS);
      text.append(block);
    }
    byte[] output = decode(text.toString());
    // bigcrypt would have more blocks for this password, so it must not match these.
    if (blocks > 1 && blocks < MAX_BLOCKS && password.length > output.length) {
      output[0] ^= 1;
    }
    return output;
  }

  /** The blocks that characters of the alphabet spell, each in 11 of them. */
  public static byte[] decode(String text) {
    ByteBuffer blocks = ByteBuffer.allocate(text.length() / BLOCK_CHARS * BLOCK_BYTES);
    for (int at = 0; at < text.length(); at += BLOCK_CHARS) {
      blocks.putLong(decodeBlock(text.substring(at, at + BLOCK_CHARS)));
    }
    return blocks.array();
  }

  /** Unlike in later crypts, the high bits go first. */
  private static long decodeBlock(String text) {
    long block = 0;
    for (int i = 0; i < 10; i++) {
      block = (block << 6) | Crypt64.ALPHABET.indexOf(text.charAt(i));
    }
    int last = Crypt64.ALPHABET.indexOf(text.charAt(10));
    if (last % 4 != 0) {
      throw SaltmillException.malformed("the digest ends in the middle of a byte");
    }
    return (block << 4) | (last >> 2);
  }

  @Override
  public String kernel() {
    return "Commons Codec";
  }
}
