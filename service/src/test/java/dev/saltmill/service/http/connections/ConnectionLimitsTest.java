package dev.saltmill.service.http.connections;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http2.DefaultHttp2PingFrame;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits of both protocols, on a channel whose clock and buffer the test controls. */
class ConnectionLimitsTest {
  private static final Duration MAX_TIME = Duration.ofSeconds(5);
  private static final String PREFACE_AND_SETTINGS =
      "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0";
  private static final String PING = "\0\0\10\6\0\0\0\0\0" + "8 bytes!";

  private final EmbeddedChannel channel = new EmbeddedChannel();

  @BeforeEach
  void stopTheClock() {
    channel.freezeTime();
  }

  @AfterEach
  void release() {
    channel.finishAndReleaseAll();
  }

  private void speakHttp1() {
    channel.pipeline().addLast(new HttpServerCodec());
    var limits = new Http1Limits(MAX_TIME, channel.pipeline().firstContext());
    channel.pipeline().addFirst(limits.rawBytes()).addLast(limits);
  }

  private void speakHttp2() {
    channel.pipeline().addLast(new FrameDeadline(MAX_TIME));
    PREFACE_AND_SETTINGS.chars().forEach(each -> send(Character.toString(each)));
  }

  private void send(String bytes) {
    channel.writeInbound(Unpooled.copiedBuffer(bytes, ISO_8859_1));
  }

  private boolean isOpenAfter(int seconds) {
    channel.advanceTimeBy(seconds, TimeUnit.SECONDS);
    channel.runScheduledPendingTasks();
    channel.runPendingTasks();
    return channel.isOpen();
  }

  @Test
  void aPipelinedRequestsTimeStartsWithItsTurn() {
    speakHttp1();
    send("GET /slow HTTP/1.1\r\n\r\nGET /next HTTP/1.1\r\n");
    send("a");
    assertThat(isOpenAfter(60)).isTrue();

    channel.writeOutbound(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK));
    send("a");

    assertThat(isOpenAfter(4)).isTrue();
    assertThat(isOpenAfter(1)).isFalse();
  }

  @Test
  void framesThatStraddleEveryReadAreInTime() {
    speakHttp2();
    send(PING.substring(0, 5));
    for (int i = 0; i < 3; i++) {
      assertThat(isOpenAfter(4)).isTrue();
      send(PING.substring(5) + PING.substring(0, 5));
    }
    send(PING.substring(5));

    assertThat(isOpenAfter(60)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyACallerMayGoOnPingingWhileItReadsNothing(boolean hasKey) {
    var places = new Places(8, () -> {});
    Places.Place place = places.take(() -> {});
    if (hasKey) {
      place.keepFor("shop");
    }
    channel
        .pipeline()
        .addLast(
            new Http2Limits(
                place,
                places,
                MAX_TIME,
                status -> new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status)));
    ping(200);
    assertThat(isOpenAfter(0)).isTrue();

    channel.unsafe().outboundBuffer().setUserDefinedWritability(1, false);
    ping(128);

    assertThat(isOpenAfter(0)).isEqualTo(hasKey);
  }

  private void ping(int times) {
    for (int i = 0; i < times; i++) {
      channel.writeInbound(new DefaultHttp2PingFrame(i));
    }
  }

  @Test
  void aContinuationDoesNotPutOffTheDeadlineOfItsHeaders() {
    speakHttp2();
    send("\0\0\1\1\0\0\0\0\1a");
    assertThat(isOpenAfter(4)).isTrue();

    send("\0\0\1\11\0\0\0\0\1a");

    assertThat(isOpenAfter(1)).isFalse();
  }
}
