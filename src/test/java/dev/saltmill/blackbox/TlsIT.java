package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsIT {
  @Test
  void springsOwnSettingsTurnOnTls(@TempDir Path folder) throws Exception {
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
                "test-only")
            .start();
    assertThat(made.waitFor()).isZero();
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(store.toFile(), "test-only".toCharArray()));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);

    try (Server server =
        Server.start(
            Jar.in(folder)
                .cheap()
                .with("SERVER_SSL_KEY_STORE", "file:" + store)
                .with("SERVER_SSL_KEY_STORE_PASSWORD", "test-only"))) {
      var api =
          new Api(HttpClient.newBuilder().sslContext(tls).build(), server.api().url(), Server.KEY);

      assertThat(api.url()).startsWith("https://");
      assertThat(api.verify("pw", api.post("/v1/hash", "password", "pw").hash()).valid()).isTrue();
      new Api(api.http(), server.management().url(), null).get("/actuator/health").ok();
    }
  }
}
