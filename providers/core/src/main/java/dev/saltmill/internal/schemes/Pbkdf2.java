package dev.saltmill.internal.schemes;

import static java.nio.charset.StandardCharsets.US_ASCII;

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
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.params.KeyParameter;

/** PBKDF2 with HMAC (RFC 8018). The parameter i counts iterations. */
public enum Pbkdf2 implements FlatPriced, Engine {
  SHA1(DigestAlgorithm.SHA1, "1cde23b94fc4af00015b079c0fa23321"),
  SHA256(DigestAlgorithm.SHA256, "ceb0d28458220681b4563dd47618719e"),
  SHA512(DigestAlgorithm.SHA512, "5c230c2ee93875c94899459957a1ca09");

  private final DigestAlgorithm digest;
  private final String answerHex;

  Pbkdf2(DigestAlgorithm digest, String answerHex) {
    this.digest = digest;
    this.answerHex = answerHex;
  }

  public DigestAlgorithm digest() {
    return digest;
  }

  @Override
  public String id() {
    return "pbkdf2-" + digest.id();
  }

  @Override
  public Standing standing() {
    return this == SHA1 ? Standing.LEGACY : Standing.RECOMMENDED;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.required("i", 1, 0xffffffffL));
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    double blocks = Math.ceil((double) setting.outputBytes() / digest.outputBytes());
    double hmac = 2 * digest.work(digest.blockBytes() + digest.outputBytes());
    return Cost.of(0, blocks * (double) setting.parameters().get("i") * hmac);
  }

  /** From OpenSSL. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(Parameters.of("i", 2), "password", "saltmill", answerHex);
  }

  @Override
  public boolean padsWithNuls(Setting setting, int passwordBytes) {
    return passwordBytes <= digest.blockBytes();
  }

  /** A second block of output would double our work but not an attacker's. */
  @Override
  public int outputBytes() {
    return Math.min(32, digest.outputBytes());
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    return derive(
        input.password(), setting.salt(), setting.parameters().getInt("i"), setting.outputBytes());
  }

  byte[] derive(byte[] password, byte[] salt, int iterations, int outputBytes) {
    var generator = new PKCS5S2ParametersGenerator(new JdkDigest(digest));
    generator.init(password, salt, iterations);
    int bits = Math.multiplyExact(outputBytes, 8);
    return ((KeyParameter) generator.generateDerivedParameters(bits)).getKey();
  }

  /** What SCRAM-SHA-256 stores for a salted password (RFC 5802, section 3). */
  public static byte[] scramStoredKey(byte[] saltedPassword) {
    byte[] clientKey = DigestAlgorithm.SHA256.hmac(saltedPassword, "Client Key".getBytes(US_ASCII));
    byte[] storedKey = DigestAlgorithm.SHA256.create().digest(clientKey);
    Arrays.fill(clientKey, (byte) 0);
    return storedKey;
  }

  @Override
  public String kernel() {
    return "Bouncy Castle";
  }
}
