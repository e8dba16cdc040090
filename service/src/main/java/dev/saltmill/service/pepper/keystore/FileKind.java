package dev.saltmill.service.pepper.keystore;

import java.nio.file.Path;

/** A location with no other kind's prefix is the path of a PKCS#12 file. */
public final class FileKind implements KeystoreKind {
  @Override
  public String prefix() {
    return "";
  }

  @Override
  public Keystore at(String location, String password, String activeKey) {
    return new KeystoreFile(Path.of(location), password.toCharArray());
  }
}
