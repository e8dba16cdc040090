package dev.saltmill.service.http.problems;

import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.metrics.RefusalMetrics;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.MethodNotAllowedException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/** Answers every failed request with a problem. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class ProblemWriter implements WebExceptionHandler {
  private final RefusalMetrics metrics;

  ProblemWriter(RefusalMetrics metrics) {
    this.metrics = metrics;
  }

  @Override
  public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
    ServerHttpResponse response = exchange.getResponse();
    if (response.isCommitted()) {
      return Mono.error(failure);
    }
    Problem problem = Problems.of(failure);
    Caller caller = exchange.getAttribute(Caller.ATTRIBUTE);
    metrics.count(problem.code(), caller == null ? RefusalMetrics.NOBODY : caller.name());
    HttpHeaders headers = response.getHeaders();
    response.setRawStatusCode(problem.status());
    if (failure instanceof ErrorResponse routing) {
      headers.addAll(routing.getHeaders());
    }
    if (failure instanceof MethodNotAllowedException refused) {
      headers.setAllow(withImplied(refused.getSupportedMethods()));
    }
    if (problem.retryAfter() != null) {
      headers.set(HttpHeaders.RETRY_AFTER, problem.retryAfter().toString());
    }
    if (problem.status() == HttpStatus.UNAUTHORIZED.value()) {
      headers.set(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"saltmill\"");
    }
    headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
    return response
        .writeWith(Mono.just(response.bufferFactory().wrap(Json.MAPPER.writeValueAsBytes(problem))))
        // The caller has gone, or Netty has already answered a body that it could not decode.
        .onErrorComplete();
  }

  /** Spring answers HEAD and OPTIONS, but leaves them out of its list. */
  private static Set<HttpMethod> withImplied(Set<HttpMethod> methods) {
    var all = new TreeSet<>(methods);
    all.add(HttpMethod.OPTIONS);
    if (all.contains(HttpMethod.GET)) {
      all.add(HttpMethod.HEAD);
    }
    return all;
  }
}
