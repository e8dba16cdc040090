package dev.saltmill.service.settings;

import dev.saltmill.pepper.Pepper;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.service.pepper.custodians.CustodiansFile;
import dev.saltmill.service.pepper.custodians.Secrets;
import dev.saltmill.service.pepper.keystore.AwaitedKeys;
import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.pepper.keystore.KeystoreFile;
import dev.saltmill.service.pepper.keystore.PinRefused;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code saltmill.pepper.*} properties. An empty one counts as unset.
 *
 * @param bindTenant whether a context is bound together with its caller's tenant
 * @param custodians the path of their file, which takes the password's place
 * @param unlockBy whom a command asks for passwords at its start
 */
public record PepperSettings(
    @DefaultValue("") String keystore,
    @DefaultValue("") String password,
    @DefaultValue("") String activeKey,
    @DefaultValue("migrating") Pepper.Mode mode,
    boolean bindTenant,
    @DefaultValue("") String custodians,
    @DefaultValue List<String> unlockBy) {
  /** Must be said, so that a forgotten active key does not leave new hashes bare in silence. */
  private static final String NO_KEY = "none";

  public Optional<CustodiansFile> vault() {
    return custodians.isEmpty()
        ? Optional.empty()
        : Optional.of(CustodiansFile.read(Path.of(custodians)));
  }

  public Keystore keystoreByPassword() {
    if (keystore.isEmpty() || password.isEmpty()) {
      throw new IllegalArgumentException(
          "a pepper needs SALTMILL_PEPPER_KEYSTORE and SALTMILL_PEPPER_PASSWORD; set both. See"
              + " docs/pepper.md");
    }
    return Keystore.at(keystore, password, activeKey);
  }

  /** The keystore, under whichever of the custodians' passwords it has. */
  public Keystore keystore(Secrets secrets) {
    List<Keystore> candidates =
        secrets.passwords().stream().map(one -> Keystore.at(keystore, one, activeKey)).toList();
    return candidates.stream()
        .filter(one -> one instanceof KeystoreFile file && file.opens())
        .findFirst()
        .orElse(candidates.get(0));
  }

  /** The keys that the custodians' secrets open, once they are known to suit these settings. */
  public PepperKeys keys(Secrets secrets) {
    return suitableKeys(keystore(secrets));
  }

  private PepperKeys keysOrAwaited(Keystore opened) {
    try {
      return suitableKeys(opened);
    } catch (PinRefused e) {
      List<String> named =
          activeKey.isEmpty() || activeKey.equals(NO_KEY) ? List.of() : List.of(activeKey);
      return AwaitedKeys.after(e, named, () -> suitableKeys(opened));
    }
  }

  private PepperKeys suitableKeys(Keystore opened) {
    try {
      return pepperOf(opened.keys()).keys();
    } catch (IllegalArgumentException e) {
      opened.disconnect();
      throw e;
    }
  }

  public boolean usesToken() {
    return Keystore.isToken(keystore);
  }

  private Pepper pepperOf(PepperKeys keys) {
    if (activeKey.isEmpty()) {
      throw new IllegalArgumentException(
          "the pepper has no active key; set SALTMILL_PEPPER_ACTIVE_KEY to one of %s, or to %s to read peppered hashes without making any"
              .formatted(keys.isLocked() ? "its keys" : keys.ids(), NO_KEY));
    }
    try {
      return new Pepper(keys, activeKey.equals(NO_KEY) ? null : activeKey, mode);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("SALTMILL_PEPPER_ACTIVE_KEY: " + e.getMessage());
    }
  }

  public Optional<Pepper> load(Supplier<Keystore> opener) {
    boolean unused =
        (activeKey.isEmpty() || activeKey.equals(NO_KEY)) && mode == Pepper.Mode.MIGRATING;
    if (keystore.isEmpty() && custodians.isEmpty() && unused) {
      return Optional.empty();
    }
    if (!custodians.isEmpty() && (keystore.isEmpty() || !password.isEmpty())) {
      throw new IllegalArgumentException(
          "with custodians, set SALTMILL_PEPPER_KEYSTORE and unset SALTMILL_PEPPER_PASSWORD");
    }
    if (custodians.isEmpty() || !unlockBy.isEmpty()) {
      return Optional.of(pepperOf(keysOrAwaited(opener.get())));
    }
    // A file that cannot be read should stop the start, and not the unlocking.
    CustodiansFile.read(Path.of(custodians));
    return Optional.of(pepperOf(PepperKeys.locked()));
  }

  @Override
  public String toString() {
    return "PepperSettings[hidden]";
  }
}
