package dev.saltmill.service.http;

import static dev.saltmill.service.http.connections.Connections.SMALL_BODY_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Callers;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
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
import reactor.netty.channel.AbortedException;

/**
 * Reads a whole body, under limits of size and time, before a route sees it. It runs after
 * authentication, so a stranger cannot make the server hold a body.
 */
@Component
final class BodyReader {

  private static final int LEAST_PLACES = 8;

  private final int maxBytes;
  private final Duration maxTime;

  /** For each caller, the larger or chunked bodies that may be on their way at once. */
  private final Map<String, Semaphore> places = new HashMap<>();

  BodyReader(Settings settings, Callers callers) {
    this.maxBytes = Math.toIntExact(settings.limits().body().toBytes());
    this.maxTime = settings.limits().bodyTime();
    // Netty's buffers may take as much memory as the heap, and hold a body in more than its size.
    long all = Runtime.getRuntime().maxMemory() / 16 / Math.max(SMALL_BODY_BYTES, maxBytes);
    int each = Math.toIntExact(Math.max(LEAST_PLACES, all / callers.names().size()));
    callers.names().forEach(name -> places.put(name, new Semaphore(each)));
  }

  Mono<Void> read(Caller caller, ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    boolean hasBody =
        request.getMethod().equals(HttpMethod.POST) || request.getMethod().equals(HttpMethod.PUT);
    if (!hasBody) {
      return chain.filter(exchange);
    }
    return bytesOf(request, requireNonNull(places.get(caller.name())))
        // The rest of a refused body would otherwise be read and thrown away, for however long.
        .doOnError(e -> exchange.getResponse().getHeaders().setConnection("close"))
        .flatMap(
            body ->
                chain
                    .filter(exchange.mutate().request(asJson(request, body)).build())
                    .doFinally(signal -> Arrays.fill(body, (byte) 0)));
  }

  private Mono<byte[]> bytesOf(ServerHttpRequest request, Semaphore own) {
    long declared = request.getHeaders().getContentLength();
    if (declared > maxBytes) {
      return Mono.error(tooLarge());
    }
    if (declared >= 0 && declared <= SMALL_BODY_BYTES) {
      return join(request);
    }
    if (!own.tryAcquire()) {
      return Mono.error(
          new Refusal(
              Refusal.Code.OVERLOADED,
              "too many large or chunked bodies are on their way; try again shortly"));
    }
    return join(request).doFinally(signal -> own.release());
  }

  private Mono<byte[]> join(ServerHttpRequest request) {
    return DataBufferUtils.join(request.getBody(), maxBytes)
        .map(BodyReader::utf8Bytes)
        .defaultIfEmpty(new byte[0])
        .timeout(maxTime)
        .onErrorMap(DataBufferLimitException.class, e -> tooLarge())
        .onErrorMap(
            e -> e instanceof AbortedException || e instanceof IOException,
            e -> Refusal.badRequest("the connection ended inside the body"))
        .onErrorMap(
            TimeoutException.class,
            e ->
                new Refusal(
                    Refusal.Code.BODY_TIMEOUT,
                    "the body did not arrive within "
                        + maxTime.toMillis()
                        + " ms; send it at once"));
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

  private Refusal tooLarge() {
    return new Refusal(
        Refusal.Code.BODY_TOO_LARGE,
        "the body is over the limit of " + maxBytes + " bytes; send less in one call");
  }
}
