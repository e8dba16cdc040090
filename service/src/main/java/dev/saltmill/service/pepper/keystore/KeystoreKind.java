package dev.saltmill.service.pepper.keystore;

/** One way to keep pepper keys. The start of SALTMILL_PEPPER_KEYSTORE chooses among them. */
public interface KeystoreKind {
  /** Such as {@code pkcs11:}. The kind with the longest prefix that fits is chosen. */
  String prefix();

  /** Whether SALTMILL_PEPPER_PASSWORD must be set, where there are no custodians. */
  default boolean needsPassword() {
    return true;
  }

  /**
   * The keystore at a location, not yet opened.
   *
   * @param location what follows the prefix
   * @param activeKey SALTMILL_PEPPER_ACTIVE_KEY, which may be empty
   */
  Keystore at(String location, String password, String activeKey);
}
