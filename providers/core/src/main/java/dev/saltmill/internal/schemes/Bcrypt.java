package dev.saltmill.internal.schemes;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.KnownAnswer;
import dev.saltmill.scheme.Parameter;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.bouncycastle.crypto.generators.BCrypt;

/** bcrypt as revision 2b has it: the password and a NUL, cut at 72 bytes. */
public final class Bcrypt implements FlatPriced, Engine {
  public static final String ID = "bcrypt";
  public static final int SALT_BYTES = 16;
  public static final int KEY_BYTES = 72;

  /** Of 24 bytes computed, every producer stores 23. */
  public static final int DIGEST_BYTES = 23;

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
    return List.of(Parameter.required("cost", 4, 31));
  }

  @Override
  public void check(Setting setting) {
    if (setting.salt().length != SALT_BYTES || setting.outputBytes() != DIGEST_BYTES) {
      throw SaltmillException.malformed("bcrypt has a salt of 16 bytes and a digest of 23");
    }
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    return Cost.of(4168, Math.scalb(220.0, setting.parameters().getInt("cost")));
  }

  /** From libxcrypt. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(
        Parameters.of("cost", 4),
        "password",
        "saltmillsaltmill",
        "9ebd599ea88ace2e2d10192034d8f2da0fe7905284109a");
  }

  @Override
  public boolean truncates(int passwordBytes) {
    return passwordBytes >= KEY_BYTES;
  }

  @Override
  public int outputBytes() {
    return DIGEST_BYTES;
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    int cost = setting.parameters().getInt("cost");
    return digest(input.password(), key -> BCrypt.generate(key, setting.salt(), cost, false));
  }

  /** Gives {@code cipher} the key that a password stands for, and keeps 23 of its 24 bytes. */
  public static byte[] digest(byte[] password, UnaryOperator<byte[]> cipher) {
    byte[] key = Arrays.copyOf(password, Math.min(password.length + 1, KEY_BYTES));
    try {
      byte[] output = cipher.apply(key);
      byte[] digest = Arrays.copyOf(output, DIGEST_BYTES);
      Arrays.fill(output, (byte) 0);
      return digest;
    } finally {
      Arrays.fill(key, (byte) 0);
    }
  }

  @Override
  public String kernel() {
    return "Bouncy Castle";
  }
}
