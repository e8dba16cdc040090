package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.json.JsonMapper;

/** A caller of a running server. Bodies are given as name, value, name, value. */
record Api(HttpClient http, String url, String key) {
  Api as(String otherKey) {
    return new Api(http, url, otherKey);
  }

  static Map<String, Object> fields(Object... pairs) {
    var fields = new LinkedHashMap<String, Object>();
    for (int i = 0; i < pairs.length; i += 2) {
      fields.put((String) pairs[i], pairs[i + 1]);
    }
    return fields;
  }

  Reply get(String path) {
    return send("GET", path, new byte[0]).join();
  }

  Reply post(String path, Object... pairs) {
    return call("POST", path, fields(pairs)).join();
  }

  Reply verify(String password, String hash) {
    return post("/v1/verify", "password", password, "hash", hash);
  }

  static String encode(String subject) {
    return URLEncoder.encode(subject, UTF_8).replace("+", "%20");
  }

  Reply signIn(String subject, String password) {
    return post("/v1/credentials/" + encode(subject) + "/verify", "password", password);
  }

  void setPassword(String subject, String password) {
    expectNoContent("PUT", "/v1/credentials/" + encode(subject), fields("password", password));
  }

  void importHash(String subject, String hash) {
    expectNoContent("PUT", "/v1/credentials/" + encode(subject), fields("hash", hash));
  }

  void delete(String path) {
    expectNoContent("DELETE", path, Map.of());
  }

  private void expectNoContent(String method, String path, Map<String, Object> fields) {
    Reply reply = call(method, path, fields).join();
    assertThat(reply.status()).as(reply.body()).isEqualTo(204);
  }

  CompletableFuture<Reply> call(String method, String path, Map<String, Object> fields) {
    return send(method, path, JsonMapper.shared().writeValueAsBytes(fields));
  }

  Reply callWith(String header, String value, String method, String path, Object... pairs) {
    byte[] body = JsonMapper.shared().writeValueAsBytes(fields(pairs));
    return send(method, path, body, Map.of(header, value)).join();
  }

  CompletableFuture<Reply> send(String method, String path, byte[] body) {
    return send(method, path, body, Map.of());
  }

  private CompletableFuture<Reply> send(
      String method, String path, byte[] body, Map<String, String> headers) {
    var request =
        HttpRequest.newBuilder(URI.create(url + path))
            .timeout(Duration.ofSeconds(60))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    headers.forEach(request::header);
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .thenApply(
            response -> {
              var reply = new Reply(response);
              Witness.saw(url, key, body, reply);
              return reply;
            });
  }

  /** A bare connection that has sent the head of a POST, for what an HTTP client would not do. */
  Socket open(String path, String headers) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
    socket.setSoTimeout(30_000);
    String head = "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n";
    socket.getOutputStream().write(head.formatted(path, key, headers).getBytes(UTF_8));
    return socket;
  }
}
