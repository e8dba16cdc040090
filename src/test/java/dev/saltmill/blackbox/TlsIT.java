package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsIT {
  @Test
  void springsOwnSettingsTurnOnTls(@TempDir Path folder) throws Exception {
    Certificate certificate = Certificate.makeIn(folder);
    SSLContext tls = certificate.trusting();

    try (Server server = Server.start(certificate.givenTo(Jar.in(folder).cheap()))) {
      var api =
          new Api(HttpClient.newBuilder().sslContext(tls).build(), server.api().url(), Server.KEY);

      assertThat(api.url()).startsWith("https://");
      assertThat(api.verify("pw", api.post("/v1/hash", "password", "pw").hash()).valid()).isTrue();
      new Api(api.http(), server.management().url(), null).get("/actuator/health").ok();
    }
  }
}
