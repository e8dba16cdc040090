package dev.saltmill.provider;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.Argon2Java;
import dev.saltmill.internal.schemes.Bcrypt;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.internal.schemes.Scrypt;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.SchemeProvider;

/** Every built-in scheme in Java, from Bouncy Castle and the JDK. Works on any platform. */
public final class JavaProvider extends SchemeProvider {
  public static final String NAME = "bouncy-castle";

  private static final long serialVersionUID = 1;

  public JavaProvider() {
    super(NAME, "1", "Saltmill's schemes on Bouncy Castle and the JDK");
    for (Argon2 variant : Argon2.values()) {
      offer(variant, new Argon2Java(variant));
    }
    for (Pbkdf2 variant : Pbkdf2.values()) {
      offerBoth(variant);
    }
    offerBoth(new Bcrypt());
    offerBoth(new Scrypt());
  }

  private <T extends Scheme & Engine> void offerBoth(T scheme) {
    offer(scheme, scheme);
  }
}
