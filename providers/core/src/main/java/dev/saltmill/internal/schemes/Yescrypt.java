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
import java.util.List;

/** yescrypt 1.1, the scheme behind Linux's {@code $y$} hashes. */
public final class Yescrypt implements FlatPriced, Engine {
  public static final String ID = "yescrypt";

  static final int CLASSIC = 0;
  static final int WORM = 1;

  /** Read-write mode with the only pwxform shape in use: 6 rounds, gather 4, simple 2, 12 KiB. */
  static final int READ_WRITE = 182;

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
    return List.of(
        Parameter.optional("flags", CLASSIC, READ_WRITE, READ_WRITE),
        Parameter.required("n", 2, Long.MAX_VALUE),
        Parameter.required("r", 1, Scrypt.MAX_BLOCKS),
        Parameter.optional("p", 1, Scrypt.MAX_BLOCKS, 1),
        Parameter.optional("t", 0, Scrypt.MAX_BLOCKS, 0));
  }

  @Override
  public void check(Setting setting) {
    Parameters parameters = setting.parameters();
    long flags = parameters.get("flags");
    if (flags != READ_WRITE && flags != WORM && (flags != CLASSIC || parameters.get("t") != 0)) {
      throw SaltmillException.malformed("yescrypt's flags must be 182, 1, or 0 with t=0");
    }
    if (Long.bitCount(parameters.get("n")) != 1
        || (flags == READ_WRITE && parameters.get("n") / parameters.get("p") < 2)) {
      throw SaltmillException.malformed(
          "yescrypt's N must be a power of two, with two blocks or more for each lane");
    }
    Scrypt.checkLanes(parameters);
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    Parameters parameters = setting.parameters();
    double n = (double) parameters.get("n");
    double r = parameters.getInt("r");
    double p = parameters.getInt("p");
    // One pass fills the memory, and at most t + 1 more revisit it.
    double passes = parameters.getInt("t") + 2;
    // In read-write mode the lanes share the N blocks, and each has S-boxes.
    boolean shared = parameters.get("flags") == READ_WRITE;
    return Cost.of(
        128 * r * (n + 3 * p + 3) + (shared ? p * 8 * Pwxform.SBOX_WORDS : 0),
        0.75 * r * n * passes * (shared ? 1 : p) + p * (16 * r + 200));
  }

  /** Only the classic mode takes the password as an HMAC key. */
  @Override
  public boolean padsWithNuls(Setting setting, int passwordBytes) {
    return setting.parameters().get("flags") == CLASSIC
        && Pbkdf2.SHA256.padsWithNuls(setting, passwordBytes);
  }

  /** From libxcrypt. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(
        Parameters.of("n", 16).and("r", 8),
        "password",
        "saltmill",
        "6c4a9ec22717ddb8bda8a8a93c5e16883fdb604caa66a69ed0a58325f960de75");
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    return YescryptKdf.of(setting).derive(input.password(), setting.salt(), setting.outputBytes());
  }

  @Override
  public String kernel() {
    return "Java";
  }
}
