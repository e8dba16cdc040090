package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A server's certificate for loopback, and a context that trusts it. */
record Certificate(Path store, SSLContext trusting) {
  private static final String PASSWORD = "test-only";

  static Certificate makeIn(Path folder) throws Exception {
    Path store = folder.resolve("tls.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process made =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store.toString(),
                "-storepass",
                PASSWORD)
            .start();
    assertThat(made.waitFor()).isZero();
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return new Certificate(store, tls);
  }

  Jar givenTo(Jar jar) {
    return jar.with("SERVER_SSL_KEY_STORE", "file:" + store)
        .with("SERVER_SSL_KEY_STORE_PASSWORD", PASSWORD);
  }
}
