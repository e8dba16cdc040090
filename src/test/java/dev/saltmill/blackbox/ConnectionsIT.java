package dev.saltmill.blackbox;

import static dev.saltmill.blackbox.Wire.DATA;
import static dev.saltmill.blackbox.Wire.RESET;
import static dev.saltmill.blackbox.Wire.SETTINGS;
import static dev.saltmill.blackbox.Wire.frame;
import static dev.saltmill.blackbox.Wire.head;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets a place when there are too few, and HTTP/2 in the clear. All come from one address. */
@Tag("faults")
class ConnectionsIT extends Http2Contract {
  /** Half of the open files. The heap would allow more, and gives about 500 to streams. */
  private static final int PLACES = 1000;

  private static final String OTHER_KEY = "the-key-of-another-caller";
  private static final String EMPTY_SETTINGS = Wire.PREFACE + frame(SETTINGS, 0, 0, "");

  @TempDir static Path folder;
  private static Server server;

  @BeforeAll
  static void start() {
    server =
        Server.awaitReady(
            Jar.in(folder)
                .cheap()
                .with("SALTMILL_API_KEY", Server.KEY)
                .with("SALTMILL_CALLERS_OTHER_KEYS", "sha256:" + DigestUtils.sha256Hex(OTHER_KEY))
                .with("SERVER_PORT", "0")
                .with("MANAGEMENT_SERVER_PORT", "0")
                .with("JAVA_TOOL_OPTIONS", "-Xmx128m -XX:+ExitOnOutOfMemoryError")
                .startThrough(
                    List.of("sh", "-c", "ulimit -n " + 2 * PLACES + " && exec \"$@\"", "sh"),
                    "",
                    Stream.concat(Stream.of("serve"), Stream.of(SETTINGS_OF_THE_SERVER))
                        .toArray(String[]::new)));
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
    return HttpClient.newHttpClient();
  }

  @Override
  Wire http1(Api port) {
    return closedLater(Wire.to(port));
  }

  @Override
  List<Wire> beforePreface(Api port) {
    Wire upgraded =
        http1(port)
            .send("GET /v1/schemes HTTP/1.1\r\nHost: localhost\r\nUpgrade: h2c\r\n")
            .send("Connection: Upgrade, HTTP2-Settings\r\nHTTP2-Settings: AAIAAAAA\r\n\r\n");
    assertThat(upgraded.readThrough("\r\n\r\n")).startsWith("HTTP/1.1 101");
    return List.of(http1(port), upgraded);
  }

  private static String ask(Wire wire, String path, String key) {
    String request = "HEAD %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n";
    return wire.send(request.formatted(path, key)).readThrough("\r\n\r\n");
  }

  private static void isServed(Wire wire, String key) {
    assertThat(ask(wire, "/v1/schemes", key)).startsWith("HTTP/1.1 200");
  }

  private static void isServedOnStream(Wire wire, int stream) {
    wire.send(head(stream, WHOLE, "GET", "/v1/budget", KEY));
    assertThat(wire.next(DATA, stream).payload()).contains("\"workers\"");
  }

  /** Silent ones, ones with a wrong key, and ones with a stream whose reply they do not take. */
  private List<Wire> strangers(Api port, int count) {
    var all = new ArrayList<Wire>();
    while (all.size() < count) {
      all.add(http1(port));
      all.add(holding(port, 1));
      Wire wrong = http1(port);
      // Waiting for this answer keeps the test from running ahead of the server.
      assertThat(ask(wrong, "/v1/schemes", "wrong")).startsWith("HTTP/1.1 401");
      all.add(wrong);
    }
    return all;
  }

  private Wire holding(Api port, int streams) {
    return http1(port)
        .send(
            Wire.PREFACE
                + frame(SETTINGS, 0, 0, "\0\4\0\0\0\0")
                + IntStream.range(0, streams)
                    .mapToObj(n -> head(2 * n + 1, WHOLE, "GET", "/v1/schemes"))
                    .collect(Collectors.joining()));
  }

  private static String metrics() {
    return new Api(HttpClient.newHttpClient(), server.management().url(), null)
        .get("/actuator/prometheus")
        .body();
  }

  @Test
  void strangersPushOutOnlyEachOtherAndCallersStillGetIn() {
    Api api = server.api();
    Wire old = http1(api);
    Wire oldHttp2 = http1(api).send(EMPTY_SETTINGS);
    isServed(old, Server.KEY);
    isServedOnStream(oldHttp2, 1);

    List<Wire> first = strangers(api, 30);
    strangers(api, PLACES);
    Wire late = http1(api);
    // It is slow to show its key, and strangers go on coming.
    strangers(api, PLACES / 5);
    isServed(late, OTHER_KEY);

    first.forEach(Wire::awaitEnd);
    isServed(old, Server.KEY);
    isServedOnStream(oldHttp2, 3);
    assertThat(metrics()).contains("reason=\"too_many_connections\"");
  }

  @Test
  void monitoringGetsInThoughStrangersHoldItsPort() {
    List<Wire> first = strangers(server.management(), 30);
    strangers(server.management(), PLACES / 4);

    first.forEach(Wire::awaitEnd);
    assertThat(metrics()).contains("reason=\"too_many_connections\"");
  }

  @Test
  void aCallerWithEveryPlaceNeitherKeepsAnotherOutNorPushesItOut() {
    Api api = server.api();
    Wire old = http1(api);
    isServed(old, OTHER_KEY);

    IntStream.range(0, PLACES).forEach(n -> isServed(http1(api), Server.KEY));
    Wire late = http1(api);
    isServed(late, OTHER_KEY);
    strangers(api, PLACES / 3);

    isServed(old, OTHER_KEY);
    isServed(late, OTHER_KEY);
  }

  @Test
  void strangersStreamsPushOutOnlyEachOther() {
    Api api = server.api();
    Wire caller = http1(api).send(Wire.PREFACE + frame(SETTINGS, 0, 0, "\0\4\0\0\0\0"));
    caller.send(head(1, WHOLE, "GET", "/v1/budget", KEY)).next(Wire.HEADERS, 1);
    Wire first = holding(api, 1);
    first.next(Wire.HEADERS, 1);

    IntStream.range(0, 6).forEach(n -> holding(api, 100).next(last -> last.stream() == 199));
    // Now that the places are full, a stranger gets one stream. Error 7 is REFUSED_STREAM.
    assertThat(holding(api, 2).next(RESET, 3).payload()).isEqualTo("\0\0\0\7");

    assertThat(first.next(RESET, 1)).isNotEqualTo(Wire.CLOSED);
    caller.send(frame(Wire.WINDOW_UPDATE, 0, 1, "\0\1\0\0"));
    assertThat(caller.next(DATA, 1).payload()).contains("\"workers\"");
    isServedOnStream(http1(api).send(EMPTY_SETTINGS), 1);
    assertThat(metrics()).contains("reason=\"too_many_streams\"");
  }
}
