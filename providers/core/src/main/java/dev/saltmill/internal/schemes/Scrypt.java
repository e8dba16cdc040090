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
import org.bouncycastle.crypto.generators.SCrypt;

/** scrypt (RFC 7914). The parameter ln is the base-2 logarithm of N. */
public final class Scrypt implements FlatPriced, Engine {
  public static final String ID = "scrypt";

  static final long MAX_BLOCKS = (1 << 30) - 1;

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
        Parameter.required("ln", 1, 63),
        Parameter.required("r", 1, MAX_BLOCKS),
        Parameter.required("p", 1, MAX_BLOCKS));
  }

  @Override
  public void check(Setting setting) {
    checkLanes(setting.parameters());
  }

  static void checkLanes(Parameters parameters) {
    if (parameters.get("r") * parameters.get("p") > MAX_BLOCKS) {
      throw SaltmillException.malformed("r times p must be below 2^30");
    }
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    double n = Math.scalb(1.0, setting.parameters().getInt("ln"));
    double r = setting.parameters().getInt("r");
    double p = setting.parameters().getInt("p");
    // Besides N blocks: the lanes as bytes and as words, scratch blocks, and PBKDF2 over the lanes.
    return Cost.of(128 * r * (n + 3 * p + 3), r * p * (1.5 * n + 16));
  }

  @Override
  public boolean padsWithNuls(Setting setting, int passwordBytes) {
    return Pbkdf2.SHA256.padsWithNuls(setting, passwordBytes);
  }

  /** From OpenSSL. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(
        Parameters.of("ln", 4).and("r", 2).and("p", 2),
        "password",
        "saltmill",
        "91ee6cb79b7b5947e9d866c0bbe836f7");
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    YescryptKdf kdf = YescryptKdf.of(setting);
    // Bouncy Castle holds to RFC 7914's bound on N for r=1, which libxcrypt and libsodium do not.
    return kdf.r() == 1 && kdf.n() >= 1 << 16
        ? kdf.derive(input.password(), setting.salt(), setting.outputBytes())
        : SCrypt.generate(
            input.password(), setting.salt(), kdf.n(), kdf.r(), kdf.p(), setting.outputBytes());
  }

  @Override
  public String kernel() {
    return "Bouncy Castle";
  }
}
