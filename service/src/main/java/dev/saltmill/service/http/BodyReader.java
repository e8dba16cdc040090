package dev.saltmill.service.http;

import static dev.saltmill.service.http.connections.Connections.SMALL_BODY_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.settings.Settings;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Reads a whole body, under limits of size and time, before a route sees it. It runs after
 * authentication, so a stranger cannot make the server hold a body.
 */
@Component
record BodyReader(Settings settings, BodyLimits limits) {
  Mono<Void> read(Caller caller, ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    if (!List.of(HttpMethod.POST, HttpMethod.PUT).contains(request.getMethod())) {
      return chain.filter(exchange);
    }
    long declared = request.getHeaders().getContentLength();
    boolean isSmall =
        declared >= 0 && declared <= Math.min(SMALL_BODY_BYTES, settings.limits().body().toBytes());
    return (isSmall ? join(request) : limits.inAPlace(caller, declared, () -> join(request)))
        .onErrorMap(limits::explain)
        // The rest of a refused body would otherwise be read and thrown away, for however long.
        .doOnError(e -> exchange.getResponse().getHeaders().setConnection("close"))
        .flatMap(
            body ->
                chain
                    .filter(exchange.mutate().request(asJson(request, body)).build())
                    .doFinally(signal -> Arrays.fill(body, (byte) 0)));
  }

  private Mono<byte[]> join(ServerHttpRequest request) {
    return DataBufferUtils.join(request.getBody(), (int) settings.limits().body().toBytes())
        .map(BodyReader::utf8Bytes)
        .defaultIfEmpty(new byte[0])
        .timeout(settings.limits().bodyTime());
  }

  private static byte[] utf8Bytes(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    buffer.read(bytes);
    DataBufferUtils.release(buffer);
    if (!isUtf8(bytes)) {
      Arrays.fill(bytes, (byte) 0);
      throw Refusal.badRequest("the body is not JSON in UTF-8; encode it so");
    }
    return bytes;
  }

  /**
   * Jackson would take overlong forms, and guess UTF-16 from a zero among the first bytes. Either
   * gives one password several spellings.
   */
  private static boolean isUtf8(byte[] bytes) {
    try {
      Arrays.fill(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).array(), '\0');
      return bytes.length < 2 || (bytes[0] != 0 && bytes[1] != 0);
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  /** Every body is JSON, so {@code curl -d} works without naming the type. */
  static ServerHttpRequest asJson(ServerHttpRequest request, byte[] body) {
    return new ServerHttpRequestDecorator(
        request
            .mutate()
            .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
            .build()) {
      @Override
      public Flux<DataBuffer> getBody() {
        return Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(body));
      }
    };
  }
}
