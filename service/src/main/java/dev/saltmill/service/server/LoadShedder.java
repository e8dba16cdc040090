package dev.saltmill.service.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.Demand;
import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Callers;
import dev.saltmill.service.callers.Right;
import dev.saltmill.service.json.Json;
import dev.saltmill.service.metrics.Operation;
import dev.saltmill.service.metrics.RefusalMetrics;
import dev.saltmill.service.metrics.WorkMetrics;
import dev.saltmill.service.problem.Problem;
import dev.saltmill.service.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AttributeKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Refuses a caller whose queue is full before Spring sees the request. The answer is the one that
 * admission would give, but going through routing and JSON to get it takes several times the
 * processor time, and in a flood that comes straight out of hashing.
 *
 * <p>A relief proof needs no worker. So with relief on, a body that may hold one is let through.
 */
@Component
final class LoadShedder implements NettyRouteProvider {
  private static final Pattern SIGN_IN = Pattern.compile("/v1/(credentials/[^/]+/)?verify");

  private static final byte[] PROOF_FIELD = "\"proof\"".getBytes(UTF_8);

  /** Carries the caller from the route's test to its handler. A connection has one at a time. */
  private static final AttributeKey<Caller> CALLER = AttributeKey.valueOf(Caller.ATTRIBUTE);

  private final Callers callers;
  private final Workers workers;
  private final long maxBodyBytes;
  private final Problem problem;
  private final byte[] body;
  private final Consumer<Caller> count;
  private final boolean relief;
  private final Duration maxBodyTime;
  private final ObjectProvider<HttpHandler> spring;

  LoadShedder(
      Callers callers,
      Workers workers,
      Settings settings,
      MeterRegistry metrics,
      RefusalMetrics refusals,
      WorkMetrics work,
      ObjectProvider<HttpHandler> spring) {
    this.relief = settings.relief().enabled();
    this.maxBodyTime = settings.limits().bodyTime();
    this.spring = spring;
    this.callers = callers;
    this.workers = workers;
    this.maxBodyBytes = Math.min(BodyReader.SMALL_BYTES, settings.limits().body().toBytes());
    this.problem = workers.overloadProblem();
    this.body = Json.MAPPER.writeValueAsBytes(problem);
    Runnable shed = metrics.counter("saltmill.requests.shed")::increment;
    var usual = new ConcurrentHashMap<String, Demand>();
    this.count =
        caller -> {
          shed.run();
          refusals.count(problem.code(), caller.name());
          // Its body is not parsed, so it counts as a hash of the caller's profile.
          work.refused(
              caller.name(),
              Operation.VERIFY,
              usual.computeIfAbsent(caller.name(), name -> caller.saltmill().demand()));
        };
  }

  @Override
  public HttpServerRoutes apply(HttpServerRoutes routes) {
    return routes.route(
        request -> identify(request).filter(caller -> wouldBeRefused(request, caller)).isPresent(),
        (request, response) -> relief ? sift(request, response) : refuse(response));
  }

  private Mono<Void> sift(HttpServerRequest request, HttpServerResponse response) {
    return request
        .receive()
        .aggregate()
        .asByteArray()
        .timeout(maxBodyTime)
        .doOnError(e -> response.keepAlive(false))
        .onErrorComplete()
        .defaultIfEmpty(new byte[0])
        .flatMap(
            sent ->
                (mayHoldProof(sent) ? letThrough(request, response, sent) : refuse(response))
                    .doFinally(signal -> Arrays.fill(sent, (byte) 0)));
  }

  private static boolean mayHoldProof(byte[] sent) {
    return ByteBufUtil.indexOf(Unpooled.wrappedBuffer(PROOF_FIELD), Unpooled.wrappedBuffer(sent))
        >= 0;
  }

  private Mono<Void> letThrough(
      HttpServerRequest request, HttpServerResponse response, byte[] sent) {
    return new ReactorHttpHandlerAdapter(
            (in, out) -> spring.getObject().handle(BodyReader.asJson(in, sent), out))
        .apply(request, response);
  }

  /** Every request passes here as soon as its head is whole. */
  private Optional<Caller> identify(HttpServerRequest request) {
    Optional<Caller> known =
        callers.authenticate(request.requestHeaders().get(HttpHeaderNames.AUTHORIZATION));
    known.ifPresent(
        caller ->
            request.withConnection(
                connection -> {
                  connection.channel().attr(CALLER).set(caller);
                  Connections.keepFor(caller, connection.channel());
                }));
    return known;
  }

  /** Anything unusual takes the ordinary way, and gets its own answer there. */
  private boolean wouldBeRefused(HttpServerRequest request, Caller caller) {
    boolean newHash = request.uri().equals("/v1/hash");
    if (!request.method().equals(HttpMethod.POST)
        || !(newHash || SIGN_IN.matcher(request.uri()).matches())) {
      return false;
    }
    Right right = request.uri().startsWith("/v1/credentials/") ? Right.CREDENTIALS : Right.HASH;
    int length = request.requestHeaders().getInt(HttpHeaderNames.CONTENT_LENGTH, Integer.MAX_VALUE);
    if (length > maxBodyBytes) {
      return false;
    }
    Priority priority = newHash ? Priority.NEW_HASH : Priority.SIGN_IN;
    return caller.rights().contains(right)
        && !workers.hasRoom(caller.name(), priority, Demand.NONE);
  }

  private Mono<Void> refuse(HttpServerResponse response) {
    response.withConnection(c -> count.accept(c.channel().attr(CALLER).get()));
    return response
        .status(problem.status())
        .header(HttpHeaderNames.RETRY_AFTER, String.valueOf(problem.retryAfter()))
        .header(HttpHeaderNames.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE)
        .sendByteArray(Mono.just(body))
        .then();
  }
}
