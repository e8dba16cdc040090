package dev.saltmill.internal.formats;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Scrypt;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.Bytes;

/**
 * Firebase's scrypt. Its hash is the project's signer key XORed with an AES-CTR key stream under
 * the scrypt output. The digest here is that key stream, so a wrapped hash neither holds nor needs
 * the signer key. That gives nothing away: one account with a known password reveals the signer
 * key.
 */
final class FirebaseFormat implements Format, Dialect {
  private static final int SIGNER_KEY_BYTES = 64;

  static final FirebaseFormat INSTANCE = new FirebaseFormat();
  private static final String COSTS = "n=(?<ln>[^,]*),r=(?<r>[^,]*),p=(?<p>[^,$]*)";
  private static final String SALT_AND_HASH = "\\$(?<salt>[^$]*)\\$(?<hash>[^$]*)";

  /** The strings in which Supabase and Ory keep a hash with its options. */
  static final List<Format> WITH_OPTIONS =
      List.of(
          PatternFormat.of(
              "supabase-fbscrypt",
              "\\$fbscrypt\\$",
              "v=1," + COSTS + ",ss=(?<separator>[^,]*),sk=(?<key>[^$]*)" + SALT_AND_HASH,
              "$fbscrypt$v=1,n=,r=,p=,ss=,sk=$salt$digest",
              FirebaseFormat::readWhole,
              INSTANCE),
          PatternFormat.of(
              "ory-firescrypt",
              "\\$firescrypt\\$",
              "l" + COSTS + SALT_AND_HASH + "\\$(?<separator>[^$]*)\\$(?<key>[^$]*)",
              "$firescrypt$ln=,r=,p=$salt$digest$separator$key",
              FirebaseFormat::readWhole,
              INSTANCE));

  private FirebaseFormat() {}

  @Override
  public String id() {
    return "firebase-scrypt";
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public Set<String> options() {
    return Set.of("salt", "salt_separator", "signer_key", "rounds", "mem_cost");
  }

  @Override
  public List<Dialect> dialects() {
    return List.of(this);
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    byte[] signerKey =
        options.get("signer_key", key -> Readings.sized(decode(key), SIGNER_KEY_BYTES));
    byte[] salt =
        org.bouncycastle.util.Arrays.concatenate(
            options.get("salt", FirebaseFormat::decode),
            options.get("salt_separator", FirebaseFormat::decode));
    Parameters parameters =
        Parameters.of("ln", options.get("mem_cost", value -> Syntax.number(value, "it")))
            .and("r", options.get("rounds", value -> Syntax.number(value, "it")))
            .and("p", 1);
    return reading(parameters, salt, signerKey, text);
  }

  private static Reading readWhole(Matcher parts) {
    return reading(
        Parameters.of("ln", Syntax.number(parts.group("ln"), "the memory cost"))
            .and("r", Syntax.number(parts.group("r"), "r"))
            .and("p", Syntax.number(parts.group("p"), "p")),
        org.bouncycastle.util.Arrays.concatenate(
            decode(parts.group("salt")), decode(parts.group("separator"))),
        Readings.sized(decode(parts.group("key")), SIGNER_KEY_BYTES),
        parts.group("hash"));
  }

  private static Reading reading(
      Parameters parameters, byte[] salt, byte[] signerKey, String text) {
    byte[] keyStream = Readings.sized(decode(text), SIGNER_KEY_BYTES);
    Bytes.xorTo(SIGNER_KEY_BYTES, signerKey, keyStream);
    Arrays.fill(signerKey, (byte) 0);
    return new Reading(new Setting(Scrypt.ID, parameters, salt, 32), INSTANCE, keyStream);
  }

  @Override
  public byte[] finish(byte[] output) {
    try {
      Cipher aes = Cipher.getInstance("AES/CTR/NoPadding");
      aes.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(Readings.sized(output, 32), "AES"),
          new IvParameterSpec(new byte[16]));
      return aes.doFinal(new byte[SIGNER_KEY_BYTES]);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JDK has no AES-256", e);
    }
  }

  /** The command line exports standard Base64, and the Admin SDK the URL-safe kind. */
  private static byte[] decode(String text) {
    return Syntax.base64(text.replace('-', '+').replace('_', '/'), "it");
  }
}
