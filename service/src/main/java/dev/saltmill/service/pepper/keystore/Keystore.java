package dev.saltmill.service.pepper.keystore;

import dev.saltmill.pepper.PepperKeys;
import java.nio.file.Path;

/**
 * The pepper keystore. Whatever goes wrong is an {@link IllegalArgumentException} with a remedy.
 */
public sealed interface Keystore permits KeystoreFile, Token {
  int KEY_BITS = 256;
  String TOKEN_PREFIX = "pkcs11:";

  /** A PKCS#12 file's path, or {@code pkcs11:} and the path of a SunPKCS11 configuration. */
  static Keystore at(String location, String password, String activeKey) {
    return isToken(location)
        ? new Token(Path.of(location.substring(TOKEN_PREFIX.length())), password, activeKey)
        : new KeystoreFile(Path.of(location), password.toCharArray());
  }

  static boolean isToken(String location) {
    return location.startsWith(TOKEN_PREFIX);
  }

  /** Opens the keys. A token stays connected until {@link #disconnect}, or the process ends. */
  PepperKeys keys();

  /** Gives up the keys that were opened. */
  default void disconnect() {}

  String password();

  /** Generates a key of the next generation, and returns its id once it is durable. */
  String add();

  /** Lists the keys without trying them, so that a broken one can be retired. */
  Labels labels();

  /** Gives a key a label that no other has. */
  void relabel(String from, String to);

  void destroy(String label);

  /** Tries the password once, even if a token has refused it before. */
  void logIn();
}
