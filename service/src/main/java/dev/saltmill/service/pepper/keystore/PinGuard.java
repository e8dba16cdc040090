package dev.saltmill.service.pepper.keystore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.common.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Logs in to a token, and remembers in a file which PINs it refused. That protects a token which
 * does not report failed logins, and tells a corrected PIN from the one that failed.
 */
final class PinGuard {
  /** Custodians may try again and again, even where no file can be written. */
  private static final Map<String, String> REFUSALS_BY_PIN = new ConcurrentHashMap<>();

  private static final int ITERATIONS = 100_000;

  /** Few, because a wrong PIN is often nearly the right one. */
  private static final int FINGERPRINT_BITS = 16;

  private final Path configuration;
  private final String pin;
  private final Path file;

  PinGuard(Path configuration, String pin) {
    this.configuration = configuration;
    this.pin = pin;
    // The one folder that is writable wherever Saltmill runs, and the same for cron and a shell.
    String whose = System.getProperty("user.name") + configuration.toAbsolutePath().normalize();
    this.file =
        Path.of(
            System.getProperty("java.io.tmpdir"),
            "saltmill-refused-pins-" + DigestUtils.sha256Hex(whose).substring(0, 16));
  }

  /** A link that is logged in, unless this PIN may be one that has failed. */
  TokenLink connect() {
    String earlier = REFUSALS_BY_PIN.get(pin);
    if (earlier != null) {
      throw PinRefused.forGood(earlier);
    }
    Set<String> refused = read();
    if (!refused.isEmpty() && refused.contains(fingerprint())) {
      throw PinRefused.forGood(
          "the token refuses the PIN, as %s records, so it was not offered again; correct SALTMILL_PEPPER_PASSWORD or, if it is right now, run 'saltmill keys login'"
              .formatted(file));
    }
    // Where another PIN was refused, this one is its correction.
    return offer(!refused.isEmpty());
  }

  /** Offers the PIN once, whatever became of it before. */
  void insist() {
    offer(true).close();
    Set<String> refused = read();
    if (refused.remove(fingerprint())) {
      write(refused);
    }
  }

  private TokenLink offer(boolean afterFailure) {
    var link = new TokenLink();
    try {
      link.logIn(configuration, pin, afterFailure);
      return link;
    } catch (RuntimeException e) {
      link.close();
      if (e instanceof PinRefused refusal && refusal.isForGood()) {
        REFUSALS_BY_PIN.put(pin, String.valueOf(e.getMessage()));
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
