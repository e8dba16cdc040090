package dev.saltmill.service.http.connections;

import dev.saltmill.service.common.Json;
import dev.saltmill.service.http.problems.Problem;
import dev.saltmill.service.http.problems.Problems;
import dev.saltmill.service.metrics.RefusalMetrics;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.time.Instant;
import java.util.Date;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;

/**
 * Gives every reply the Date that RFC 9110 asks for, and a problem to an error that has no body:
 * Netty makes those for what is not HTTP, and Spring for a path that is not a URI.
 */
@ChannelHandler.Sharable
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class ReplyFinisher extends ChannelOutboundHandlerAdapter {
  private record Stamp(long second, String text) {}

  private final RefusalMetrics metrics;
  private volatile Stamp stamp = new Stamp(0, "");

  ReplyFinisher(RefusalMetrics metrics) {
    this.metrics = metrics;
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    if (message instanceof HttpResponse reply && reply.status().code() >= 200) {
      reply.headers().set(HttpHeaderNames.DATE, now());
    }
    boolean isBare =
        message instanceof FullHttpResponse reply
            && reply.status().code() >= 400
            && !reply.headers().contains(HttpHeaderNames.CONTENT_TYPE);
    context.write(isBare ? withProblem((FullHttpResponse) message) : message, promise);
  }

  /** A whole reply, for one that will not pass through this handler. */
  FullHttpResponse problem(HttpResponseStatus status) {
    FullHttpResponse reply = withProblem(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status));
    reply.headers().set(HttpHeaderNames.DATE, now());
    return reply;
  }

  private FullHttpResponse withProblem(FullHttpResponse bare) {
    Problem problem = Problems.ofStatus(HttpStatus.valueOf(bare.status().code()));
    metrics.count(problem.code(), RefusalMetrics.NOBODY);
    byte[] body = Json.MAPPER.writeValueAsBytes(problem);
    FullHttpResponse reply = bare.replace(Unpooled.wrappedBuffer(body));
    bare.release();
    reply.headers().set(HttpHeaderNames.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    HttpUtil.setContentLength(reply, body.length);
    return reply;
  }

  private String now() {
    long second = System.currentTimeMillis() / 1000;
    Stamp last = stamp;
    if (last.second() != second) {
      last = new Stamp(second, DateFormatter.format(Date.from(Instant.ofEpochSecond(second))));
      stamp = last;
    }
    return last.text();
  }
}
