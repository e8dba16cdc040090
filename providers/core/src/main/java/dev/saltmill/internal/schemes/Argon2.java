package dev.saltmill.internal.schemes;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.KnownAnswer;
import dev.saltmill.scheme.Parameter;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.util.List;

/** Argon2 as RFC 9106 defines it. The parameter m is in KiB. */
public enum Argon2 implements FlatPriced {
  D("argon2d", 0, "0a82be363cc543dc31f9ee4720872446"),
  I("argon2i", 1, "e94bd3bf3b4aad52ac3814a33664d9f2"),
  ID("argon2id", 2, "ebb4310d6adc85c07dcb52e208f08838");

  public static final int VERSION_10 = 0x10;
  public static final int VERSION_13 = 0x13;
  public static final int BLOCK_BYTES = 1024;
  public static final int SLICES = 4;

  private static final long UINT32_MAX = 0xffffffffL;
  private static final List<Parameter> PARAMETERS =
      List.of(
          Parameter.optional("v", VERSION_10, VERSION_13, VERSION_13),
          Parameter.required("m", 8, UINT32_MAX),
          Parameter.required("t", 1, UINT32_MAX),
          Parameter.required("p", 1, 0xffffff));

  private final String id;
  private final int type;
  private final String answerHex;

  Argon2(String id, int type, String answerHex) {
    this.id = id;
    this.type = type;
    this.answerHex = answerHex;
  }

  @Override
  public String id() {
    return id;
  }

  /** The number that stands for the variant in the initial hash. */
  public int type() {
    return type;
  }

  @Override
  public Standing standing() {
    return this == ID ? Standing.RECOMMENDED : Standing.LEGACY;
  }

  @Override
  public List<Parameter> parameters() {
    return PARAMETERS;
  }

  @Override
  public void check(Setting setting) {
    Parameters parameters = setting.parameters();
    long version = parameters.get("v");
    if (version != VERSION_10 && version != VERSION_13) {
      throw SaltmillException.malformed("Argon2 has versions 16 and 19, not " + version);
    }
    if (parameters.get("m") < 8 * parameters.get("p")) {
      throw SaltmillException.malformed("Argon2's m must be at least 8 times p");
    }
    if (setting.salt().length < 8 || setting.outputBytes() < 4) {
      throw SaltmillException.malformed("Argon2 needs a salt of 8 bytes and a tag of 4, or more");
    }
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    double blocks = (double) setting.parameters().get("m");
    double passes = (double) setting.parameters().get("t");
    double lanes = (double) setting.parameters().get("p");
    // Starting a lane takes 62 BLAKE2b calls, and each segment an address block. Both vanish beside
    // the blocks unless a hostile hash has thousands of tiny lanes.
    return Cost.of(blocks * BLOCK_BYTES, blocks * passes + lanes * (200 + 3 * SLICES * passes));
  }

  /** From the reference implementation. Two passes and two lanes reach every indexing rule. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(
        Parameters.of("m", 64).and("t", 2).and("p", 2), "password", "saltmill", answerHex);
  }

  @Override
  public boolean isKeyed() {
    return true;
  }
}
