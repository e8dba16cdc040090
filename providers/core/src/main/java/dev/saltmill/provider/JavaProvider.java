package dev.saltmill.provider;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.Argon2Java;
import dev.saltmill.internal.schemes.Bcrypt;
import dev.saltmill.internal.schemes.DesCrypt;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.OneTimePassword;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.internal.schemes.Phpass;
import dev.saltmill.internal.schemes.SaltedDigest;
import dev.saltmill.internal.schemes.Scrypt;
import dev.saltmill.internal.schemes.UnixCrypt;
import dev.saltmill.internal.schemes.Yescrypt;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.SchemeProvider;
import java.util.stream.Stream;

/** Every built-in scheme in Java, mostly from Bouncy Castle and the JDK. Works on any platform. */
public final class JavaProvider extends SchemeProvider {

  /** Its name in the JCA, and in the provider order. */
  public static final String NAME = "bouncy-castle";

  private static final long serialVersionUID = 1;

  /** Makes the provider. It need not be installed with {@link java.security.Security}. */
  public JavaProvider() {
    super(NAME, "1", "Saltmill's schemes on Bouncy Castle and the JDK");
    for (Argon2 variant : Argon2.values()) {
      offer(variant, new Argon2Java(variant));
    }
    Stream.of(Pbkdf2.values()).forEach(this::offerBoth);
    Stream.of(UnixCrypt.values()).forEach(this::offerBoth);
    Stream.of(Phpass.values()).forEach(this::offerBoth);
    Stream.of(DigestAlgorithm.values()).map(SaltedDigest::new).forEach(this::offerBoth);
    offerBoth(new Bcrypt());
    offerBoth(new Scrypt());
    offerBoth(new Yescrypt());
    offerBoth(new DesCrypt());
    offerBoth(new OneTimePassword());
  }

  private <T extends Scheme & Engine> void offerBoth(T scheme) {
    offer(scheme, scheme);
  }
}
