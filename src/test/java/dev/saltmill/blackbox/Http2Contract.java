package dev.saltmill.blackbox;

import static dev.saltmill.blackbox.Wire.DATA;
import static dev.saltmill.blackbox.Wire.END_HEADERS;
import static dev.saltmill.blackbox.Wire.END_STREAM;
import static dev.saltmill.blackbox.Wire.RESET;
import static dev.saltmill.blackbox.Wire.SETTINGS;
import static dev.saltmill.blackbox.Wire.frame;
import static dev.saltmill.blackbox.Wire.head;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** With HTTP/2 on, the limits hold however a connection comes to speak it, and if it does not. */
abstract class Http2Contract {
  /** The idle time is longer than a test waits, so it ends nothing here. */
  static final String[] SETTINGS_OF_THE_SERVER = {
    "--server.http2.enabled=true",
    "--server.netty.idle-timeout=10m",
    "--saltmill.limits.body-time=2s"
  };

  static final String[] KEY = {"authorization", "Bearer " + Server.KEY};
  static final int WHOLE = END_HEADERS | END_STREAM;

  /** After an upgrade, the first is taken. */
  static final int STREAM = 3;

  private final List<Wire> wires = new ArrayList<>();

  abstract Server server();

  /** A client that prefers HTTP/2. */
  abstract HttpClient client();

  abstract Wire http1(Api port) throws IOException;

  /** For each way to HTTP/2, a connection that is ready for the preface. */
  abstract List<Wire> beforePreface(Api port) throws IOException;

  Wire closedLater(Wire wire) {
    wires.add(wire);
    return wire;
  }

  @AfterEach
  void closeAll() throws IOException {
    for (Wire wire : wires) {
      wire.close();
    }
  }

  /** Every way to both ports, each having sent this after its preface. */
  private List<Wire> everyWay(String frames) throws IOException {
    var all = new ArrayList<Wire>();
    for (Api port : List.of(server().api(), server().management())) {
      for (Wire wire : beforePreface(port)) {
        all.add(wire.send(Wire.PREFACE + frame(SETTINGS, 0, 0, "") + frames));
      }
    }
    return all;
  }

  @Test
  void anOrdinaryClientWorksFromItsFirstPost() {
    var api = new Api(client(), server().api().url(), Server.KEY);
    String hash = api.post("/v1/hash", "password", "pw").hash();
    api.get("/v1/schemes").ok();

    Reply reply = api.verify("pw", hash);

    assertThat(reply.valid()).isTrue();
    assertThat(reply.response().version()).isEqualTo(HttpClient.Version.HTTP_2);
    assertThat(reply.header("Date")).endsWith("GMT");
    byte[] large = (" ".repeat(60_000) + "{\"password\":\"pw\"}").getBytes(UTF_8);
    assertThat(api.send("POST", "/v1/hash", large).join().hash()).startsWith("$argon2id$");
    api.as("a-wrong-key").send("POST", "/v1/hash", large).join().problem(401, "unauthorized");
  }

  @Test
  void theLimitsOnStreamsAndHeadersAreAnnounced() throws IOException {
    // Setting 3 is 100, and setting 6 is 8192.
    assertThat(everyWay(""))
        .allSatisfy(
            wire ->
                assertThat(wire.next(SETTINGS, 0).payload())
                    .contains("\0\3\0\0\0\144", "\0\6\0\0\40\0"));
  }

  @Test
  void tooManyHeadersAndTooLongAPathGetTheirProblems() throws IOException {
    String[] many = Collections.nCopies(2 * 100, "a").toArray(String[]::new);
    for (Wire wire : everyWay(head(STREAM, WHOLE, "GET", "/", many))) {
      assertThat(wire.next(DATA, STREAM).payload()).contains("request_header_fields_too_large");
      wire.send(head(5, WHOLE, "GET", "/" + "a".repeat(5000)));
      assertThat(wire.next(DATA, 5).payload()).contains("uri_too_long");
    }
  }

  @Test
  void whatComesTooSlowlyIsEndedAndWhatRestsIsNot() throws IOException {
    // Netty passes nothing on for this frame.
    List<Wire> resting = everyWay(frame(Wire.WINDOW_UPDATE, 0, 0, "\0\0\0\n"));
    var halfSent = new ArrayList<Wire>();
    halfSent.addAll(everyWay(head(STREAM, END_STREAM, "GET", "/")));
    halfSent.addAll(everyWay(head(STREAM, WHOLE, "GET", "/").substring(0, 20)));
    List<Wire> unread = everyWay(head(STREAM, END_HEADERS, "POST", "/v1/hash"));
    List<Wire> wanted = everyWay(head(STREAM, END_HEADERS, "POST", "/v1/hash", KEY));
    Wire slowHead = http1(server().api()).send("GET / HTTP/1.1\r\nX: ");

    halfSent.forEach(Wire::awaitEnd);
    assertThat(slowHead.readThrough("}")).contains("request_timeout");
    wanted.forEach(wire -> assertThat(wire.next(DATA, STREAM).payload()).contains("body_timeout"));
    unread.forEach(wire -> assertThat(wire.next(RESET, STREAM)).isNotEqualTo(Wire.CLOSED));
    for (Wire wire : resting) {
      wire.send(head(STREAM, WHOLE, "GET", "/v1/schemes"));
      assertThat(wire.next(DATA, STREAM).payload()).contains("unauthorized");
    }
  }

  @Test
  void aStrangerWhoRefusesItsReplyCannotPileUpABody() throws IOException {
    String noWindow = frame(SETTINGS, 0, 0, "\0\4\0\0\0\0");
    // The body ends, so no deadline applies.
    String body = frame(DATA, 0, STREAM, "a").repeat(500) + frame(DATA, END_STREAM, STREAM, "a");

    for (Wire wire : everyWay(noWindow + head(STREAM, END_HEADERS, "POST", "/v1/hash") + body)) {
      assertThat(wire.next(RESET, STREAM)).isNotEqualTo(Wire.CLOSED);
    }
  }

  @Test
  void whatIsBrokenIsEndedWithoutAComplaint() throws IOException {
    for (Wire wire : everyWay("")) {
      wire.next(SETTINGS, 0);
      wire.socket().setSoLinger(true, 0);
      wire.close();
    }
    everyWay(frame(DATA, 0, 0, "no stream")).forEach(Wire::awaitEnd);
    for (String request :
        List.of(
            // Only ":method: GET".
            frame(Wire.HEADERS, WHOLE, STREAM, "\202"),
            head(STREAM, WHOLE, "GET", "/", "Upper", "case"),
            head(STREAM, WHOLE, "GET", "/", "content-length", "many"),
            head(STREAM, WHOLE, "GET", "/", "x", "a\nb"),
            head(STREAM, END_HEADERS, "POST", "/v1/hash", "content-length", "1", KEY[0], KEY[1])
                + frame(DATA, END_STREAM, STREAM, "more than one"),
            head(STREAM, WHOLE, "G T", "/ /"),
            head(STREAM, WHOLE, "GET", "/", "x", "a".repeat(9000)))) {
      everyWay(request).forEach(wire -> wire.next(answer -> answer.stream() == STREAM));
    }
    Wire notTls = closedLater(Wire.to(server().api()));
    notTls.send("neither TLS nor HTTP\r\n\r\n").readThrough("}");

    assertThat(server().complaints()).isEmpty();
  }

  @Test
  void http11KeepsItsLimitOnHeaders() throws IOException {
    Wire wire = http1(server().api());

    wire.send("GET / HTTP/1.1\r\nHost: localhost\r\n" + "a:b\r\n".repeat(100) + "\r\n");

    assertThat(wire.readThrough("}")).contains("request_header_fields_too_large");
  }
}
