package dev.saltmill.service.http.connections;

import dev.saltmill.service.http.connections.Places.Place;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http2.DefaultHttp2DataFrame;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.DefaultHttp2ResetFrame;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Frame;
import io.netty.handler.codec.http2.Http2FrameStream;
import io.netty.handler.codec.http2.Http2FrameStreamEvent;
import io.netty.handler.codec.http2.Http2FrameStreamException;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2Stream.State;
import io.netty.handler.codec.http2.HttpConversionUtil;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Holds each stream of an HTTP/2 connection to what an HTTP/1.1 connection is held to: a place, few
 * headers and a deadline for its body. It sits between the frames' codec and the streams, and Netty
 * calls it on one thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class Http2Limits extends ChannelInboundHandlerAdapter {
  /** The least that RFC 9113 recommends. */
  static final int MOST_STREAMS = 100;

  /** The method, scheme and path, which HTTP/1.1 does not count as headers. */
  private static final int FIELDS_OF_THE_REQUEST_LINE = 3;

  /** About what a frame takes in a queue, however little it holds. */
  private static final int BYTES_OF_A_FRAME = 256;

  /** Each ping, say, adds an answer to those that the peer has not read. */
  private static final int MOST_FRAMES_WHILE_DEAF = 128;

  private static final class Stream {
    private final Place place;
    private @Nullable Future<?> deadline;
    private int strangersBytes;

    Stream(Place place) {
      this.place = place;
    }

    void end() {
      place.leave();
      if (deadline != null) {
        deadline.cancel(false);
      }
    }
  }

  private final Place connection;
  private final Places places;
  private final Duration maxTime;
  private final Function<HttpResponseStatus, FullHttpResponse> problems;
  private final Map<Http2FrameStream, Stream> streams = new HashMap<>();

  private int framesWhileDeaf;

  Http2Limits(
      Place connection,
      Places places,
      Duration maxTime,
      Function<HttpResponseStatus, FullHttpResponse> problems) {
    this.connection = connection;
    this.places = places;
    this.maxTime = maxTime;
    this.problems = problems;
  }

  void keepFor(String caller, Http2FrameStream id) {
    Stream stream = streams.get(id);
    if (stream != null) {
      stream.place.keepFor(caller);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof Http2Frame && !connection.hasShownKey()) {
      framesWhileDeaf = context.channel().isWritable() ? 0 : framesWhileDeaf + 1;
      if (framesWhileDeaf == MOST_FRAMES_WHILE_DEAF) {
        Connections.cut(context.channel());
      }
    }
    if (message instanceof Http2HeadersFrame head && !streams.containsKey(head.stream())) {
      open(context, head);
    } else if (message instanceof Http2DataFrame data) {
      pass(context, data);
    } else {
      context.fireChannelRead(message);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof Http2FrameStreamEvent change && change.stream().state() == State.CLOSED) {
      Stream stream = streams.remove(change.stream());
      if (stream != null) {
        stream.end();
      }
    }
    context.fireUserEventTriggered(event);
  }

  /** Netty would log each broken stream or connection, at a stranger's bidding. */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof Http2FrameStreamException broken) {
      reset(context, broken.stream(), broken.error());
    } else if (cause instanceof IOException
        || cause instanceof Http2Exception
        || cause instanceof DecoderException) {
      Connections.cut(context.channel());
    } else {
      context.fireExceptionCaught(cause);
    }
  }

  /** Netty removes every handler of a connection that has closed. */
  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    streams.values().forEach(Stream::end);
    streams.clear();
  }

  private void open(ChannelHandlerContext context, Http2HeadersFrame head) {
    Http2FrameStream id = head.stream();
    // A stream that loses its place ends only after its thread's reads, which may open thousands.
    if (!connection.hasShownKey() && !streams.isEmpty() && places.isFull()) {
      reset(context, id, Http2Error.REFUSED_STREAM);
      return;
    }
    var stream = new Stream(places.take(() -> resetSoon(context, id)));
    streams.put(id, stream);
    if (!head.isEndStream()) {
      Runnable expire =
          () -> {
            if (id.state() != State.HALF_CLOSED_REMOTE) {
              resetSoon(context, id);
            }
          };
      // BodyReader answers for a body that is wanted, so it gets there first.
      stream.deadline =
          context.executor().schedule(expire, 2 * maxTime.toNanos(), TimeUnit.NANOSECONDS);
    }
    Http2Headers headers = head.headers();
    CharSequence path = headers.path();
    if (headers.size() > Http1Limits.MOST_HEADERS + FIELDS_OF_THE_REQUEST_LINE) {
      refuse(context, id, HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE);
    } else if (path != null && path.length() > HttpObjectDecoder.DEFAULT_MAX_INITIAL_LINE_LENGTH) {
      refuse(context, id, HttpResponseStatus.REQUEST_URI_TOO_LONG);
    } else if (!isRequest(head)) {
      refuse(context, id, HttpResponseStatus.BAD_REQUEST);
    } else {
      context.fireChannelRead(head);
    }
  }

  /** Reactor Netty would log one that is not, and might quote its key. */
  private static boolean isRequest(Http2HeadersFrame head) {
    Http2Headers headers = head.headers();
    try {
      return headers.method() != null
          && headers.path() != null
          && HttpConversionUtil.toHttpRequest(head.stream().id(), headers, true)
              .decoderResult()
              .isSuccess();
    } catch (Http2Exception | IllegalArgumentException e) {
      return false;
    }
  }

  private void refuse(
      ChannelHandlerContext context, Http2FrameStream id, HttpResponseStatus status) {
    FullHttpResponse reply = problems.apply(status);
    List.of(
            new DefaultHttp2HeadersFrame(HttpConversionUtil.toHttp2Headers(reply, false)),
            new DefaultHttp2DataFrame(reply.content(), true))
        .forEach(frame -> context.writeAndFlush(frame.stream(id)));
  }

  /**
   * A body is queued until its stream is answered, and a peer can put that off by refusing the
   * reply. So little of a stranger's is let in, and as a copy, since a slice holds its whole read.
   */
  private void pass(ChannelHandlerContext context, Http2DataFrame data) {
    Http2FrameStream id = data.stream();
    Stream stream = streams.get(id);
    if (stream == null || stream.place.hasShownKey() || isAnswered(context, id)) {
      context.fireChannelRead(data);
      return;
    }
    stream.strangersBytes += BYTES_OF_A_FRAME + data.content().readableBytes();
    if (stream.strangersBytes > 2 * Connections.SMALL_BODY_BYTES) {
      resetSoon(context, id);
    } else {
      context.fireChannelRead(data.replace(Unpooled.copiedBuffer(data.content())).stream(id));
    }
    data.release();
  }

  private static boolean isAnswered(ChannelHandlerContext context, Http2FrameStream id) {
    // Netty would otherwise hold a reply back until the end of this read.
    context.flush();
    return id.state() == State.HALF_CLOSED_LOCAL;
  }

  private void resetSoon(ChannelHandlerContext context, Http2FrameStream id) {
    context.executor().execute(() -> reset(context, id, Http2Error.CANCEL));
  }

  private void reset(ChannelHandlerContext context, Http2FrameStream id, Http2Error why) {
    if (id.state() == State.CLOSED || context.isRemoved()) {
      return;
    }
    var frame = new DefaultHttp2ResetFrame(why).stream(id);
    // The stream lasts until that has been sent, which a peer that does not read can prevent.
    if (!context.writeAndFlush(frame).isDone() && !connection.hasShownKey()) {
      Connections.cut(context.channel());
    }
  }
}
