package dev.saltmill.internal.schemes;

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
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;

/**
 * The portable hash of phpass, and Drupal 7's with SHA-512. The parameter cost is log2 of the
 * rounds.
 */
public enum Phpass implements Scheme, Engine {
  MD5("phpass", DigestAlgorithm.MD5, "3bdad51fac51de5f73d23f0fdbc896f8"),
  SHA512(
      "phpass-sha512",
      DigestAlgorithm.SHA512,
      "12b7d619df385ab98874b490bc601984976ae285455befcf26cea9ec222fc51f"
          + "003c1ceb38133e970d70029466a47526f5f3215a4813308d2aac3425c3df4ddd");

  private static final int SALT_CHARS = 8;

  private final String id;
  private final DigestAlgorithm digest;
  private final String answerHex;

  Phpass(String id, DigestAlgorithm digest, String answerHex) {
    this.id = id;
    this.digest = digest;
    this.answerHex = answerHex;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Standing standing() {
    return Standing.LEGACY;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.required("cost", 7, 30));
  }

  @Override
  public void check(Setting setting) {
    if (setting.salt().length != SALT_CHARS) {
      throw SaltmillException.malformed("the salt must have 8 bytes");
    }
    digest.checkOutput(setting);
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    return Cost.of(
        0,
        Math.scalb(
            digest.work(digest.outputBytes() + passwordBytes),
            setting.parameters().getInt("cost")));
  }

  /** From Python's hashlib. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(Parameters.of("cost", 7), "password", "saltmill", answerHex);
  }

  @Override
  public int outputBytes() {
    return digest.outputBytes();
  }

  @Override
  public byte[] newSalt(SecureRandom random) {
    return Crypt64.randomText(random, SALT_CHARS);
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    MessageDigest function = digest.create();
    function.update(setting.salt());
    byte[] state = function.digest(input.password());
    for (int round = 1 << setting.parameters().getInt("cost"); round > 0; round--) {
      function.update(state);
      Arrays.fill(state, (byte) 0);
      state = function.digest(input.password());
    }
    return state;
  }

  @Override
  public String kernel() {
    return "JDK";
  }
}
