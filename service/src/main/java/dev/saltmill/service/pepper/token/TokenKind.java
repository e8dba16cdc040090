package dev.saltmill.service.pepper.token;

import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.pepper.keystore.KeystoreKind;
import dev.saltmill.service.settings.PepperSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** {@code pkcs11:} and the path of a SunPKCS11 configuration name a token. */
public final class TokenKind implements KeystoreKind {
  /** Custodians may try again and again, even where no file can be written. */
  private final Map<String, String> refusalsByPin = new ConcurrentHashMap<>();

  @Override
  public String prefix() {
    return PepperSettings.TOKEN_PREFIX;
  }

  @Override
  public Keystore at(String location, String pin, String activeKey) {
    Path configuration = Path.of(location);
    // The one folder that is writable wherever Saltmill runs, and the same for cron and a shell.
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    var guard = new PinGuard(configuration, pin, folder, refusalsByPin);
    return new TokenKeystore(configuration, pin, activeKey, guard);
  }
}
