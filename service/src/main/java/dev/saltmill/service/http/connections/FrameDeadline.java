package dev.saltmill.service.http.connections;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameTypes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends an HTTP/2 connection whose frame, or block of headers, comes too slowly. Netty's decoder is
 * silent until one is whole, and about some even then, so this follows the frames' lengths (RFC
 * 9113, section 4.1). It leaves a connection that does not begin as HTTP/2 does.
 */
final class FrameDeadline extends ChannelInboundHandlerAdapter {
  private static final byte[] PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII);

  private final Duration maxTime;

  /** Three bytes of length, the type, the flags and the stream. */
  private final ByteBuffer header = ByteBuffer.allocate(Http2CodecUtil.FRAME_HEADER_LENGTH);

  private int prefaceSeen;
  private int payloadSeen;
  private boolean isMidway;
  private @Nullable Future<?> deadline;

  FrameDeadline(Duration maxTime) {
    this.maxTime = maxTime;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    boolean isHttp2 = !(message instanceof ByteBuf bytes) || follow(bytes.duplicate());
    if (!isHttp2) {
      context.pipeline().remove(this);
    } else if (isMidway && deadline == null) {
      Runnable expire = () -> Connections.cut(context.channel());
      deadline = context.executor().schedule(expire, maxTime.toNanos(), TimeUnit.NANOSECONDS);
    }
    context.fireChannelRead(message);
  }

  /** Netty also removes every handler of a connection that has closed. */
  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    rest();
  }

  private boolean follow(ByteBuf bytes) {
    while (bytes.isReadable()) {
      isMidway = true;
      if (prefaceSeen == PREFACE.length) {
        followFrame(bytes);
      } else if (bytes.readByte() != PREFACE[prefaceSeen++]) {
        return false;
      }
    }
    return true;
  }

  private void followFrame(ByteBuf bytes) {
    while (header.hasRemaining() && bytes.isReadable()) {
      header.put(bytes.readByte());
    }
    if (header.hasRemaining()) {
      return;
    }
    int length = header.getInt(0) >>> Byte.SIZE;
    int arrived = Math.min(length - payloadSeen, bytes.readableBytes());
    bytes.skipBytes(arrived);
    payloadSeen += arrived;
    if (payloadSeen == length) {
      byte type = header.get(3);
      boolean hasHeaders = type == Http2FrameTypes.HEADERS || type == Http2FrameTypes.CONTINUATION;
      if (!hasHeaders || (header.get(4) & Http2Flags.END_HEADERS) != 0) {
        rest();
      }
      header.clear();
      payloadSeen = 0;
    }
  }

  private void rest() {
    isMidway = false;
    if (deadline != null) {
      deadline.cancel(false);
      deadline = null;
    }
  }
}
