package dev.saltmill;

import java.util.List;

/** Libraries with cheap profiles, and hashes to feed them. */
final class Mills {
  static final String PASSWORD = "correct horse";

  /** Of {@link #PASSWORD}, from pyca bcrypt. */
  static final String BCRYPT = "$2b$04$5A0/YL6tStBwaTF68IqZTezW8Rpo9UNrV4hwht8yJwZTTkDNUPdR2";

  static final Saltmill CHEAP = with("argon2id:m=256,t=2,p=1");

  private Mills() {}

  static Saltmill with(String profile) {
    return Saltmill.builder().profile("default", profile).build();
  }

  static List<String> schemesOf(String hash) {
    return CHEAP.inspect(CHEAP.read(hash)).layers().stream().map(Inspection.Layer::scheme).toList();
  }
}
