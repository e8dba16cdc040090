package dev.saltmill.internal.schemes;

import static java.util.Objects.requireNonNull;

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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.MD4Digest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;

/**
 * S/KEY and OTP (RFC 2289), from the pass phrase. The salt is the seed, i is the sequence number,
 * and digest is 4 for MD4, 5 for MD5 or 1 for SHA-1.
 */
public final class OneTimePassword implements Scheme, Engine {
  public static final String ID = "otp";

  private static final int OUTPUT_BYTES = 8;
  private static final long SHA1 = 1;
  private static final Map<Long, Supplier<Digest>> DIGESTS =
      Map.of(SHA1, SHA1Digest::new, 4L, MD4Digest::new, 5L, MD5Digest::new);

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
        Parameter.required("digest", 1, 5), Parameter.required("i", 0, Integer.MAX_VALUE - 1));
  }

  @Override
  public void check(Setting setting) {
    if (!DIGESTS.containsKey(setting.parameters().get("digest"))
        || setting.outputBytes() != OUTPUT_BYTES) {
      throw SaltmillException.malformed("OTP has digest=1, 4 or 5, and an output of 8 bytes");
    }
  }

  @Override
  public boolean derivesKeys() {
    return false;
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    double first = DigestAlgorithm.SHA1.work(passwordBytes + setting.salt().length);
    return Cost.of(0, first + (double) setting.parameters().get("i"));
  }

  /** From RFC 2289, appendix C. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(
        Parameters.of("digest", SHA1).and("i", 99), "This is a test.", "test", "87fec7768b73ccf9");
  }

  @Override
  public int outputBytes() {
    return OUTPUT_BYTES;
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    long kind = setting.parameters().get("digest");
    Digest digest = requireNonNull(DIGESTS.get(kind)).get();
    byte[] whole = new byte[digest.getDigestSize()];
    byte[] folded = new byte[OUTPUT_BYTES];
    // The RFC's SHA-1 reverses the bytes of each word.
    int swap = kind == SHA1 ? 3 : 0;
    digest.update(setting.salt(), 0, setting.salt().length);
    byte[] message = input.password();
    for (int left = setting.parameters().getInt("i"); left >= 0; left--) {
      digest.update(message, 0, message.length);
      digest.doFinal(whole, 0);
      Arrays.fill(folded, (byte) 0);
      for (int i = 0; i < whole.length; i++) {
        folded[(i % OUTPUT_BYTES) ^ swap] ^= whole[i];
      }
      message = folded;
    }
    Arrays.fill(whole, (byte) 0);
    return folded;
  }

  @Override
  public String kernel() {
    return "Bouncy Castle";
  }
}
