package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Requests that no HTTP client would send, against a server with a heap of 256 MiB. */
@Tag("faults")
class HostileInputIT {
  private static final String SECRET = "Hunter-2-of-the-test";
  private static final String KEY = "Authorization: Bearer " + Server.KEY;
  private static final String OTHER_KEY = "the-key-of-another-caller";
  private static final String CHUNKED = "Transfer-Encoding: chunked";

  @TempDir static Path folder;
  private static Server server;
  private static Api api;
  private static String hash;

  private final List<Socket> sockets = new ArrayList<>();

  @BeforeAll
  static void start() {
    server =
        Server.start(
            Jar.in(folder)
                .cheap()
                .with(
                    "JAVA_TOOL_OPTIONS",
                    "-Xmx256m -XX:MaxDirectMemorySize=64m -XX:+ExitOnOutOfMemoryError"),
            "--saltmill.limits.body-time=3s",
            "--saltmill.callers.other.keys=sha256:" + DigestUtils.sha256Hex(OTHER_KEY),
            "--server.netty.idle-timeout=6s");
    api = server.api();
    hash = api.post("/v1/hash", "password", SECRET).hash();
  }

  @AfterEach
  void theServerIsNoneTheWorse() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    aSignInWorks();
    Jar.await("idle workers", () -> api.get("/v1/budget").ok().get("running").intValue() == 0);
  }

  @AfterAll
  static void nothingWasWorthAComplaint() {
    server.close();
    assertThat(server.complaints()).isEmpty();
  }

  static Stream<Arguments> malformed() {
    return Stream.of(
        Arguments.of("\u0016\u0003not HTTP\r\n\r\n", 400, "bad_request"),
        Arguments.of("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 400, "bad_request"),
        Arguments.of(head("GET /v1/schemes", KEY.replace(":", "")), 400, "bad_request"),
        Arguments.of(head("GET /v1/schemes", "Content-Length: " + SECRET), 400, "bad_request"),
        Arguments.of(head("POST /v1/hash", CHUNKED, "Content-Length: 1"), 400, "bad_request"),
        Arguments.of(head("GET /v1/credentials/%zz", "Connection: close"), 400, "bad_request"),
        Arguments.of(head("GET /v1/schemes?a|%", "Connection: close"), 400, "bad_request"),
        Arguments.of(
            head("GET /", "a:b\r\n".repeat(100) + "a:b"), 431, "request_header_fields_too_large"),
        Arguments.of(head("GET /" + "a".repeat(5000)), 414, "uri_too_long"),
        Arguments.of(
            head("GET /", "X: " + "a".repeat(20_000)), 431, "request_header_fields_too_large"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource("malformed")
  void malformedHttpGetsAProblemOnBothPorts(String request, int status, String code) {
    assertProblem(open(api, request), status, code);
    assertProblem(open(server.management(), request), status, code);
  }

  @Test
  void aBodyThatIsNotInChunksAfterAllGetsAProblem() {
    assertProblem(
        open(api, head("POST /v1/hash", KEY, CHUNKED) + SECRET + "\r\n"), 400, "bad_request");
  }

  @Test
  void hostileJsonIsRefused() {
    String options = "{\"password\":\"pw\",\"hash\":null,\"formatOptions\":{%s}}";
    for (String member :
        List.of(
            "\"a\":" + "[".repeat(60_000),
            "\"a\":" + "{\"a\":".repeat(10_000),
            "\"a\":" + "9".repeat(60_000),
            "\"a\":1e999999999",
            "\"a\":1,".repeat(9000) + "\"a\":1")) {
      send(options.formatted(member)).problem(400, "bad_request");
    }
    // The parser keeps the names that it accepts, and a thousand of these would fill the heap.
    assertThat(
            send(options.formatted("\"" + "k".repeat(45_000) + "\":1")).problem(400, "bad_request"))
        .contains("overlong name");
  }

  @Test
  void oversizedBodiesAreRefusedUnread() {
    List<Socket> declared =
        many(100, api, head("POST /v1/hash", KEY, "Content-Length: 9000000000") + "{");
    List<Socket> chunked =
        many(100, api, head("POST /v1/hash", KEY, CHUNKED) + "7fffffff\r\n" + " ".repeat(70_000));
    aSignInWorks();

    declared.forEach(socket -> assertProblem(socket, 413, "body_too_large"));
    chunked.forEach(socket -> assertProblem(socket, 413, "body_too_large"));
  }

  @Test
  void halfSentBodiesHoldNoWorkerAndBoundedMemory() {
    // More than the 64 MiB of network buffers, if all were held.
    List<Socket> large =
        many(1500, api, head("POST /v1/verify", KEY, "Content-Length: 65536") + " ".repeat(60_000));
    List<Socket> small = many(200, api, head("POST /v1/verify", KEY, "Content-Length: 99") + "{");
    aSignInWorks();

    byte[] padded = (" ".repeat(5000) + "{\"password\":\"pw\",\"hash\":null}").getBytes(ISO_8859_1);
    assertThat(api.as(OTHER_KEY).send("POST", "/v1/verify", padded).join().valid()).isFalse();
    small.forEach(socket -> assertProblem(socket, 408, "body_timeout"));
    assertThat(large.stream().map(HostileInputIT::rest))
        .allMatch(reply -> reply.matches("(?s).*\"(body_timeout|overloaded)\".*"))
        .anyMatch(reply -> reply.contains("overloaded"));
    // Every place for a large body has been given back.
    assertThat(send(" ".repeat(60_000) + "{\"password\":\"pw\",\"hash\":null}").valid()).isFalse();
  }

  @Test
  void slowAndIdleConnectionsAreEndedOnBothPorts() {
    var heads = new ArrayList<Socket>();
    var bodies = new ArrayList<Socket>();
    var idle = new ArrayList<Socket>();
    for (Api port : List.of(api, server.management())) {
      heads.addAll(many(100, port, "GET /actuator/health HTTP/1.1\r\nX: "));
      bodies.addAll(many(100, port, head("POST /v1/hash", "Content-Length: 9000000000")));
      idle.addAll(many(300, port, ""));
      idle.add(open(port, "\r\n"));
    }
    aSignInWorks();
    server.management().get("/actuator/health").ok();

    // A byte now and then must not put a deadline off.
    var open = new ArrayList<>(Stream.concat(heads.stream(), bodies.stream()).toList());
    Jar.await(
        "the end of every slow connection",
        () -> {
          open.removeIf(socket -> !write(socket, "a"));
          return open.isEmpty();
        });
    heads.forEach(socket -> assertProblem(socket, 408, "request_timeout"));
    bodies.forEach(socket -> assertProblem(socket, 401, "unauthorized"));
    idle.forEach(socket -> assertThat(rest(socket)).isEmpty());
  }

  @Test
  void strangersTinyHeadersTrailersAndRequestsDoNotFillTheHeap() {
    String tiny = "a:b\r\n".repeat(1600);
    // Parsed and kept, each kind would take more than the heap.
    for (String sent :
        List.of("GET / HTTP/1.1\r\n" + tiny, head("POST /v1/hash", CHUNKED) + "0\r\n" + tiny)) {
      List<Socket> strangers = many(2000, api, sent);
      aSignInWorks();
      assertThat(strangers.stream().map(HostileInputIT::rest))
          .noneMatch(reply -> reply.contains("request_timeout"));
    }
    many(300, api, head("GET /v1/schemes").repeat(1000));
  }

  @Test
  void aBodyMayHaveManyLinesAndChunks() {
    String body = "{\"password\":\"pw\",\"hash\":null}" + "\n".repeat(500);
    String chunks =
        body.chars().mapToObj(c -> "1\r\n" + (char) c + "\r\n").collect(Collectors.joining());

    assertThat(send(body).valid()).isFalse();
    assertThat(
            rest(
                open(
                    api,
                    head("POST /v1/verify", KEY, CHUNKED, "Connection: close")
                        + chunks
                        + "0\r\n\r\n")))
        .contains("\"valid\":false");
  }

  @Test
  void connectionsBeyondWhatTheHeapAllowsPushOutTheOldest() {
    // The management port has 1,024 places at this heap.
    many(1100, server.management(), "");
    aSignInWorks();

    var monitoring = new Api(HttpClient.newHttpClient(), server.management().url(), null);
    assertThat(monitoring.get("/actuator/prometheus").body())
        .contains("reason=\"too_many_connections\"");
  }

  @Test
  void aRequestPipelinedBehindASlowOneGetsItsTurn() throws IOException {
    String body = "{\"password\":\"pw\",\"hash\":\"" + hash.replace("t=3", "t=500") + "\"}";
    String slow = head("POST /v1/verify", KEY, "Content-Length: " + body.length()) + body;

    var replies =
        new Scanner(open(api, slow + head("GET /v1/budget", KEY)).getInputStream(), ISO_8859_1);

    assertThat(replies.findWithinHorizon("\"valid\":false", 0)).isNotNull();
    assertThat(replies.findWithinHorizon("\"workers\"", 0)).isNotNull();
  }

  private static void aSignInWorks() {
    assertThat(api.verify(SECRET, hash).valid()).isTrue();
  }

  private static Reply send(String body) {
    return api.send("POST", "/v1/verify", body.getBytes(ISO_8859_1)).join();
  }

  private static String head(String call, String... headers) {
    var lines = new ArrayList<>(List.of(call + " HTTP/1.1", "Host: localhost"));
    lines.addAll(List.of(headers));
    return String.join("\r\n", lines) + "\r\n\r\n";
  }

  private List<Socket> many(int count, Api port, String sent) {
    return Stream.generate(() -> open(port, sent)).limit(count).toList();
  }

  private Socket open(Api port, String sent) {
    try {
      var socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(port.url()).getPort());
      sockets.add(socket);
      socket.setSoTimeout(30_000);
      write(socket, sent);
      return socket;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** False once the server has ended the connection. */
  private static boolean write(Socket socket, String text) {
    try {
      socket.getOutputStream().write(text.getBytes(ISO_8859_1));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** All that the server says until it ends the connection, which it must. */
  private static String rest(Socket socket) {
    var said = new ByteArrayOutputStream();
    try {
      socket.getInputStream().transferTo(said);
    } catch (SocketException reset) {
      // Closing on unread bytes resets the connection.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return said.toString(ISO_8859_1);
  }

  private static void assertProblem(Socket socket, int status, String code) {
    String reply = rest(socket);
    server.running().witness().notePublic(reply);
    assertThat(reply)
        .startsWith("HTTP/1.1 " + status)
        .contains("application/problem+json", "\"code\":\"" + code + "\"");
  }
}
