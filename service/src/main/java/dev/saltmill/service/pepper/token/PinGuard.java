package dev.saltmill.service.pepper.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.common.PrivateFiles;
import dev.saltmill.service.pepper.keystore.LoginRefused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Logs in to a token, and remembers in a file which PINs it refused. That protects a token which
 * does not report failed logins, and tells a corrected PIN from the one that failed.
 */
final class PinGuard {
  /** Offers the PIN. With {@code afterFailure}, it does so though the token's last login failed. */
  interface Login<T> {
    T offer(boolean afterFailure);
  }

  private static final int ITERATIONS = 100_000;

  /** Few, because a wrong PIN is often nearly the right one. */
  private static final int FINGERPRINT_BITS = 16;

  private final String pin;
  private final Path file;
  private final Map<String, String> refusalsByPin;

  /** The file goes in {@code folder}. {@code refusalsByPin} is what this process remembers. */
  PinGuard(Path configuration, String pin, Path folder, Map<String, String> refusalsByPin) {
    this.pin = pin;
    this.refusalsByPin = refusalsByPin;
    String whose = System.getProperty("user.name") + configuration.toAbsolutePath().normalize();
    this.file =
        folder.resolve("saltmill-refused-pins-" + DigestUtils.sha256Hex(whose).substring(0, 16));
  }

  /** Logs in, unless this PIN may be one that has failed. */
  <T> T logIn(Login<T> login) {
    String earlier = refusalsByPin.get(pin);
    if (earlier != null) {
      throw LoginRefused.forGood(earlier);
    }
    Set<String> refused = read();
    if (!refused.isEmpty() && refused.contains(fingerprint())) {
      throw LoginRefused.forGood(
          "the token refuses the PIN, as %s records, so it was not offered again; correct SALTMILL_PEPPER_PASSWORD or, if it is right now, run 'saltmill keys login'"
              .formatted(file));
    }
    // Where another PIN was refused, this one is its correction.
    return offer(login, !refused.isEmpty());
  }

  /** Offers the PIN once, whatever became of it before. */
  <T> T insist(Login<T> login) {
    T session = offer(login, true);
    Set<String> refused = read();
    if (refused.remove(fingerprint())) {
      write(refused);
    }
    return session;
  }

  private <T> T offer(Login<T> login, boolean afterFailure) {
    try {
      return login.offer(afterFailure);
    } catch (LoginRefused e) {
      if (e.isForGood()) {
        refusalsByPin.put(pin, String.valueOf(e.getMessage()));
        Set<String> refused = read();
        refused.add(fingerprint());
        write(refused);
      }
      throw e;
    }
  }

  private Set<String> read() {
    try {
      PrivateFiles.restrict(file);
      return new TreeSet<>(Files.readAllLines(file));
    } catch (IOException e) {
      // There is none, or it is another user's, who must not be able to stop a login.
      return new TreeSet<>();
    }
  }

  private void write(Set<String> refused) {
    try {
      PrivateFiles.replace(file, String.join("\n", refused).getBytes(UTF_8));
    } catch (IOException e) {
      System.err.println("saltmill: cannot record which PINs the token refuses (" + e + ")");
    }
  }

  private String fingerprint() {
    var spec =
        new PBEKeySpec(
            pin.toCharArray(), file.toString().getBytes(UTF_8), ITERATIONS, FINGERPRINT_BITS);
    try {
      return HexFormat.of()
          .formatHex(
              SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                  .generateSecret(spec)
                  .getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
