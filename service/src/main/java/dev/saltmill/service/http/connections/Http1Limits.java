package dev.saltmill.service.http.connections;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.util.ByteProcessor;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends an HTTP/1.1 connection whose request comes too slowly or in too many lines, with a key or
 * without. Reactor Netty would wait its whole idle time for a head, and discard a refused body for
 * as long as it trickles in. Netty limits only bytes, and once parsed, 8 KiB of tiny headers,
 * trailers or pipelined requests take hundreds of KiB.
 *
 * <p>Netty calls it on one thread. A request that arrives in one read sets no timer.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class Http1Limits extends ChannelDuplexHandler {
  static final int MOST_HEADERS = 100;
  private static final int MOST_LINES = 128;

  /** A chunk's size is a line, and a line end follows its data. */
  private static final int LINES_OF_A_CHUNK = 2;

  private enum Reading {
    NOTHING,
    HEAD,
    BODY
  }

  private final Duration maxTime;
  private final ChannelHandlerContext codec;

  private Reading reading = Reading.NOTHING;
  private @Nullable Future<?> deadline;
  private int unanswered;

  /** Since the last reply, bodies apart. */
  private int lines;

  Http1Limits(Duration maxTime, ChannelHandlerContext codec) {
    this.maxTime = maxTime;
    this.codec = codec;
  }

  /** Goes in front of the HTTP decoder, which is silent until a head is whole. */
  ChannelHandler rawBytes() {
    return new ChannelInboundHandlerAdapter() {
      @Override
      public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof ByteBuf bytes) {
          note(bytes);
        }
        context.fireChannelRead(message);
        // The connection has turned to HTTP/2, which has limits of its own.
        if (codec.isRemoved() && context.channel().isOpen()) {
          enter(Reading.NOTHING);
          context.pipeline().remove(this).remove(Http1Limits.this);
        }
      }

      @Override
      public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
        if (lines > MOST_LINES) {
          context.close();
        }
      }
    };
  }

  private void note(ByteBuf bytes) {
    lines += linesIn(bytes);
    // Some clients send a line end after a body, and RFC 9112 has a server ignore it.
    if (reading == Reading.NOTHING && bytes.forEachByte(ByteProcessor.FIND_NON_CRLF) >= 0) {
      enter(Reading.HEAD);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof HttpRequest request) {
      unanswered++;
      enter(Reading.BODY);
      check(request);
    }
    if (message instanceof HttpContent part && part.content().isReadable()) {
      lines = Math.max(0, lines - linesIn(part.content()) - LINES_OF_A_CHUNK);
    }
    if (message instanceof LastHttpContent) {
      enter(Reading.NOTHING);
    }
    context.fireChannelRead(message);
  }

  private static void check(HttpRequest request) {
    if (request.headers().size() > MOST_HEADERS) {
      // Reactor Netty answers this with 431.
      request.setDecoderResult(DecoderResult.failure(new TooLongHttpHeaderException()));
    }
    // To upgrade, Netty would gather the body before any key is checked, or else refuse it.
    if (request.decoderResult().isFailure()
        || HttpUtil.isTransferEncodingChunked(request)
        || HttpUtil.getContentLength(request, 0L) > 0) {
      request.headers().remove(HttpHeaderNames.UPGRADE);
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    // A pipelined request is not read until its turn, which is not its sender's fault.
    boolean hasTurn = unanswered <= (reading == Reading.BODY ? 1 : 0);
    if (reading != Reading.NOTHING && hasTurn && deadline == null) {
      // BodyReader answers for a body that is wanted, so it gets there first.
      long nanos = maxTime.toNanos() * (reading == Reading.HEAD ? 1 : 2);
      deadline = context.executor().schedule(() -> expire(context), nanos, TimeUnit.NANOSECONDS);
    }
    context.fireChannelReadComplete();
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    if (message instanceof LastHttpContent) {
      boolean isInterim = message instanceof HttpResponse reply && reply.status().code() < 200;
      unanswered -= isInterim ? 0 : 1;
      lines = Math.max(0, lines - MOST_LINES);
    }
    context.write(message, promise);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    enter(Reading.NOTHING);
    context.fireChannelInactive();
  }

  private void enter(Reading next) {
    reading = next;
    if (deadline != null) {
      deadline.cancel(false);
      deadline = null;
    }
  }

  private void expire(ChannelHandlerContext context) {
    if (reading == Reading.HEAD) {
      var reply =
          new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.REQUEST_TIMEOUT);
      HttpUtil.setKeepAlive(reply, false);
      context.writeAndFlush(reply);
    }
    context.close();
  }

  private static int linesIn(ByteBuf bytes) {
    int count = 0;
    for (int i = bytes.readerIndex(); i < bytes.writerIndex(); i++) {
      count += bytes.getByte(i) == '\n' ? 1 : 0;
    }
    return count;
  }
}
