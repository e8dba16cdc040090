package dev.saltmill.service.pepper.token;

import dev.saltmill.service.pepper.keystore.LoginRefused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AuthProvider;
import java.security.InvalidParameterException;
import java.security.Provider;
import java.security.ProviderException;
import java.security.Security;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.login.LoginException;
import org.springframework.core.NestedExceptionUtils;

/**
 * Loads a token's library into this JVM and logs in, unless that could help to lock the token. The
 * token's own memory of a failed login is the only one that every machine and restart shares.
 */
final class TokenLogin {
  private static final long CKF_USER_PIN_COUNT_LOW = 0x10000;
  private static final long CKF_USER_PIN_FINAL_TRY = 0x20000;
  private static final long CKF_USER_PIN_LOCKED = 0x40000;

  /** Later attributes win, so a configuration cannot make a key readable by oversight. */
  private static final String KEY_ATTRIBUTES =
      """

      attributes(generate, CKO_SECRET_KEY, CKK_AES) = {
        CKA_SENSITIVE = true
        CKA_EXTRACTABLE = false
        CKA_ENCRYPT = true
        CKA_DECRYPT = true
        CKA_WRAP = false
        CKA_UNWRAP = false
      }
      """;

  private TokenLogin() {}

  /** With {@code afterFailure}, the PIN is offered even if the token's last login failed. */
  static TokenSession open(Path configuration, String pin, boolean afterFailure) {
    try {
      AuthProvider provider = load(configuration);
      var token = new Cryptoki(provider);
      checkSafe(token.flags(), afterFailure);
      logIn(provider, pin);
      return new TokenSession(provider, token);
    } catch (ProviderException | InvalidParameterException | UnsupportedOperationException e) {
      throw new IllegalArgumentException(
          "cannot open the token of %s (%s); check that file's library and slot, and that the token is there"
              .formatted(configuration, causeOf(e)));
    }
  }

  private static AuthProvider load(Path configuration) {
    String text;
    try {
      text = Files.readString(configuration).replace("\ufeff", "");
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot read the token's configuration (" + e + "); check SALTMILL_PEPPER_KEYSTORE");
    }
    if (text.lines().anyMatch(line -> line.matches("[^#]*\\$\\{.*"))) {
      throw new IllegalArgumentException(
          configuration
              + " has a ${...}, which the token's own JVM could not expand; write the value"
              + " itself");
    }
    Provider blank = Security.getProvider("SunPKCS11");
    if (blank == null) {
      throw new IllegalArgumentException(
          "this Java cannot reach a token; use one that has the module jdk.crypto.cryptoki");
    }
    // Two hyphens mark a configuration that is given as text and not as a path.
    return (AuthProvider) blank.configure("--" + text + KEY_ATTRIBUTES);
  }

  /** Refuses a login that the token's flags show to be a risk. */
  static void checkSafe(long flags, boolean afterFailure) {
    if ((flags & CKF_USER_PIN_LOCKED) != 0) {
      throw LoginRefused.forNow(
          "the token is locked; its security officer must reset the user PIN");
    }
    if ((flags & CKF_USER_PIN_FINAL_TRY) != 0) {
      throw LoginRefused.forNow(
          "one more wrong PIN would lock the token, so none was offered; log in once with the"
              + " token's own tools");
    }
    if ((flags & CKF_USER_PIN_COUNT_LOW) != 0 && !afterFailure) {
      throw LoginRefused.forNow(
          "the token's last login had a wrong PIN, so none was offered; check"
              + " SALTMILL_PEPPER_PASSWORD, then run 'saltmill keys login' once");
    }
  }

  private static void logIn(AuthProvider provider, String pin) {
    try {
      provider.login(null, asked -> ((PasswordCallback) asked[0]).setPassword(pin.toCharArray()));
    } catch (LoginException e) {
      String cause = causeOf(e);
      if (cause.matches(".*CKR_PIN_(LOCKED|EXPIRED).*")) {
        throw LoginRefused.forGood(
            "the token refuses the PIN (%s); its security officer must reset it".formatted(cause));
      }
      if (cause.contains("CKR_PIN_")) {
        throw LoginRefused.forGood(
            "the token refuses the PIN (%s); correct SALTMILL_PEPPER_PASSWORD, or enrol its custodians again"
                .formatted(cause));
      }
      throw new IllegalArgumentException(
          "cannot log in to the token (%s); check that it is there, and has a user PIN"
              .formatted(cause));
    }
  }

  /** The PKCS#11 error's name, if there is one. */
  static String causeOf(Exception failure) {
    return NestedExceptionUtils.getMostSpecificCause(failure)
        .toString()
        .replaceFirst(".*CKR_", "CKR_");
  }
}
