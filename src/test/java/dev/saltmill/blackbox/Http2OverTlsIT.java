package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** HTTP/2 as TLS negotiates it. */
@Tag("faults")
class Http2OverTlsIT extends Http2Contract {
  @TempDir static Path folder;
  private static SSLContext tls;
  private static Server server;

  @BeforeAll
  static void start() throws Exception {
    Certificate certificate = Certificate.makeIn(folder);
    tls = certificate.trusting();
    server = Server.start(certificate.givenTo(Jar.in(folder).cheap()), SETTINGS_OF_THE_SERVER);
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(server.complaints()).isEmpty();
  }

  @Override
  Server server() {
    return server;
  }

  @Override
  HttpClient client() {
    return HttpClient.newBuilder().sslContext(tls).build();
  }

  @Override
  Wire http1(Api port) throws IOException {
    return speaking("http/1.1", port);
  }

  @Override
  List<Wire> beforePreface(Api port) throws IOException {
    return List.of(speaking("h2", port));
  }

  private Wire speaking(String protocol, Api port) throws IOException {
    Socket plain = Wire.to(port).socket();
    var socket =
        (SSLSocket) tls.getSocketFactory().createSocket(plain, "127.0.0.1", plain.getPort(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {protocol});
    socket.setSSLParameters(parameters);
    return closedLater(new Wire(socket));
  }
}
