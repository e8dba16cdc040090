package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import javax.crypto.SecretKey;

/** Pepper keystores, made as an operator would. */
final class Keys {
  static final String PASSWORD = "keystore-password";

  private Keys() {}

  static Jar in(Jar jar, Object keystore) {
    return jar.with("SALTMILL_PEPPER_KEYSTORE", keystore.toString())
        .with("SALTMILL_PEPPER_PASSWORD", PASSWORD);
  }

  static String add(Jar jar) {
    Jar.Result added = jar.run("keys", "add");
    assertThat(added.status()).as(added.err()).isZero();
    assertThat(added.out()).matches("k[0-9]+-[a-z]{5}\\R");
    return added.out().strip();
  }

  /** A keystore of given keys, by alias, which spares a test the start of a JVM. */
  static Path write(Path file, Map<String, SecretKey> keys)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    var protection = new KeyStore.PasswordProtection(PASSWORD.toCharArray());
    for (var key : keys.entrySet()) {
      store.setEntry(key.getKey(), new KeyStore.SecretKeyEntry(key.getValue()), protection);
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, PASSWORD.toCharArray());
    }
    return file;
  }

  static Jar active(Jar jar, String key) {
    return jar.with("SALTMILL_PEPPER_ACTIVE_KEY", key);
  }
}
