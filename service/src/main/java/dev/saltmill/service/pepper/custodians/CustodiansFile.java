package dev.saltmill.service.pepper.custodians;

import static java.util.Objects.requireNonNull;

import dev.saltmill.Challenge;
import dev.saltmill.format.StrictBase64;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.common.PrivateFiles;
import dev.saltmill.sharing.Shamir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/**
 * The custodians' file. A random key encrypts the {@link QuorumSecrets}, and is split into shares.
 * The encryption's tag is the only thing here that can be checked, and it takes a whole quorum.
 *
 * @param salt new with every writing, so that comparing two versions of the file shows nothing
 * @param recovery the whole key, masked by the recovery key
 */
public record CustodiansFile(
    int saltmillCustodians,
    int threshold,
    String salt,
    List<Custodian> custodians,
    String recovery,
    String sealed) {
  /** Unlocking may try every quorum among those who came. */
  public static final int MOST_CUSTODIANS = 12;

  private static final int VERSION = 1;

  public static void checkSize(int threshold, int count) {
    if (threshold < 2 || threshold > count || count > MOST_CUSTODIANS) {
      throw new IllegalArgumentException(
          "the threshold must be from 2 to the number of custodians, which is at most "
              + MOST_CUSTODIANS);
    }
  }

  /** Splits a new key among these custodians, whose own keys are in {@code secrets}. */
  public static CustodiansFile seal(
      int threshold, Map<String, Challenge> derivations, QuorumSecrets secrets) {
    checkSize(threshold, derivations.size());
    String salt = QuorumSecrets.random();
    byte[] key = decode(QuorumSecrets.random());
    Iterator<byte[]> shares =
        Shamir.split(key, threshold, derivations.size(), new SecureRandom()).iterator();
    var custodians = new ArrayList<Custodian>();
    derivations.forEach(
        (name, derivation) ->
            custodians.add(
                new Custodian(
                    name,
                    derivation,
                    encode(mask(shares.next(), requireNonNull(secrets.keys().get(name)), salt)))));
    byte[] sealed =
        crypt(Cipher.ENCRYPT_MODE, key, Json.MAPPER.writeValueAsBytes(secrets)).orElseThrow();
    return new CustodiansFile(
        VERSION,
        threshold,
        salt,
        custodians,
        encode(mask(key, secrets.recoveryKey(), salt)),
        encode(sealed));
  }

  public static CustodiansFile read(Path file) {
    try {
      CustodiansFile found =
          Json.MAPPER
              .readerFor(CustodiansFile.class)
              .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
              .readValue(Files.readAllBytes(file));
      if (found.saltmillCustodians != VERSION) {
        throw new IllegalArgumentException(file + " was written by a newer Saltmill; use that one");
      }
      checkSize(found.threshold, found.custodians.size());
      return found;
    } catch (IOException | JacksonException e) {
      throw new IllegalArgumentException(
          "cannot read the custodians' file %s (%s); check SALTMILL_PEPPER_CUSTODIANS, or make it with 'saltmill custodians init'"
              .formatted(file, e.getClass().getSimpleName()));
    }
  }

  public void write(Path file) throws IOException {
    PrivateFiles.update(file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
  }

  public List<String> names() {
    return custodians.stream().map(Custodian::name).toList();
  }

  public Custodian custodian(String name) {
    return custodians.stream()
        .filter(custodian -> custodian.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException("there is no such custodian; choose from " + names()));
  }

  /** The secrets, if a quorum of these custodians' keys is right. Nothing says which are. */
  public Optional<QuorumSecrets> open(Map<String, String> keys) {
    return IntStream.range(0, 1 << custodians.size())
        .filter(members -> Integer.bitCount(members) == threshold)
        .mapToObj(members -> sharesOf(members, keys))
        .filter(shares -> shares.size() == threshold)
        .flatMap(shares -> decrypt(Shamir.combine(shares)).stream())
        .findFirst();
  }

  public Optional<QuorumSecrets> recover(String recoveryKey) {
    return decrypt(mask(decode(recovery), recoveryKey.strip(), salt));
  }

  private Map<Integer, byte[]> sharesOf(int members, Map<String, String> keys) {
    var shares = new HashMap<Integer, byte[]>();
    for (int i = 0; i < custodians.size(); i++) {
      String key = keys.get(custodians.get(i).name());
      if (((members >> i) & 1) == 1 && key != null) {
        shares.put(i + 1, mask(decode(custodians.get(i).share()), key, salt));
      }
    }
    return shares;
  }

  private Optional<QuorumSecrets> decrypt(byte[] key) {
    return crypt(Cipher.DECRYPT_MODE, key, decode(sealed))
        .map(json -> Json.MAPPER.readValue(json, QuorumSecrets.class));
  }

  private static byte[] mask(byte[] value, String key, String salt) {
    byte[] masked = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, salt).hmac(key);
    for (int i = 0; i < masked.length; i++) {
      masked[i] ^= value[i];
    }
    return masked;
  }

  /** A key encrypts once, so the nonce can be zero. */
  private static Optional<byte[]> crypt(int mode, byte[] key, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
      return Optional.of(cipher.doFinal(input));
    } catch (AEADBadTagException e) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM has no AES-GCM", e);
    }
  }

  private static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] decode(String text) {
    return StrictBase64.decode(text);
  }
}
