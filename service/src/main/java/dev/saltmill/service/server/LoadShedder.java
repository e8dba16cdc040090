package dev.saltmill.service.server;

import dev.saltmill.Demand;
import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.callers.Callers;
import dev.saltmill.service.callers.Right;
import dev.saltmill.service.json.Json;
import dev.saltmill.service.problem.Problem;
import dev.saltmill.service.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Refuses a caller whose queue is full before Spring sees the request. The answer is the one that
 * admission would give, but going through routing and JSON to get it takes several times the
 * processor time, and in a flood that comes straight out of hashing.
 */
@Component
final class LoadShedder implements NettyRouteProvider {
  private static final Pattern SIGN_IN = Pattern.compile("/v1/(credentials/[^/]+/)?verify");

  private final Callers callers;
  private final Workers workers;
  private final long maxBodyBytes;
  private final Problem problem;
  private final byte[] body;
  private final Runnable count;

  LoadShedder(Callers callers, Workers workers, Settings settings, MeterRegistry metrics) {
    this.callers = callers;
    this.workers = workers;
    this.maxBodyBytes = settings.limits().body().toBytes();
    this.problem = workers.overloadProblem();
    this.body = Json.MAPPER.writeValueAsBytes(problem);
    this.count = metrics.counter("saltmill.requests.shed")::increment;
  }

  @Override
  public HttpServerRoutes apply(HttpServerRoutes routes) {
    return routes.route(this::wouldBeRefused, (request, response) -> refuse(response));
  }

  /** Anything unusual takes the ordinary way, and gets its own answer there. */
  private boolean wouldBeRefused(HttpServerRequest request) {
    boolean newHash = request.uri().equals("/v1/hash");
    if (!request.method().equals(HttpMethod.POST)
        || !(newHash || SIGN_IN.matcher(request.uri()).matches())) {
      return false;
    }
    Right right = request.uri().startsWith("/v1/credentials/") ? Right.CREDENTIALS : Right.HASH;
    return request.requestHeaders().getInt(HttpHeaderNames.CONTENT_LENGTH, Integer.MAX_VALUE)
            <= maxBodyBytes
        && callers
            .authenticate(request.requestHeaders().get(HttpHeaderNames.AUTHORIZATION))
            .filter(caller -> caller.rights().contains(right))
            .filter(
                caller ->
                    !workers.hasRoom(
                        caller.name(), newHash ? Priority.NEW_HASH : Priority.SIGN_IN, Demand.NONE))
            .isPresent();
  }

  private Mono<Void> refuse(HttpServerResponse response) {
    count.run();
    return response
        .status(problem.status())
        .header(HttpHeaderNames.RETRY_AFTER, String.valueOf(problem.retryAfter()))
        .header(HttpHeaderNames.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE)
        .sendByteArray(Mono.just(body))
        .then();
  }
}
