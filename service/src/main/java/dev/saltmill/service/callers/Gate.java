package dev.saltmill.service.callers;

import dev.saltmill.service.problem.Refusal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.PathContainer;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Mono;

/**
 * Checks the key and its rights before anything else is read. Paths are matched as the router does.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class Gate implements WebFilter {

  /**
   * The router would drop what follows a semicolon, and misread bytes that are not percent-encoded.
   */
  private static final Pattern PLAIN_PATH = Pattern.compile("[!-~&&[^;]]*");

  private static final PathPattern API = PathPatternParser.defaultInstance.parse("/v1/**");

  private record Rule(@Nullable HttpMethod method, PathPattern path, List<Right> anyOf) {
    Rule(@Nullable HttpMethod method, String path, Right... anyOf) {
      this(method, PathPatternParser.defaultInstance.parse(path), List.of(anyOf));
    }
  }

  /** The first that matches decides. The last makes a route that was forgotten here the admin's. */
  private static final List<Rule> RULES =
      List.of(
          new Rule(null, "/v1/verify", Right.HASH),
          new Rule(null, "/v1/hash", Right.HASH),
          new Rule(null, "/v1/relief/challenge", Right.HASH, Right.CREDENTIALS),
          new Rule(null, "/v1/upgrade/**", Right.UPGRADE),
          new Rule(null, "/v1/inspect", Right.values()),
          new Rule(null, "/v1/schemes", Right.values()),
          new Rule(HttpMethod.PUT, "/v1/credentials/*", Right.CREDENTIALS, Right.IMPORT),
          new Rule(null, "/v1/credentials/**", Right.CREDENTIALS),
          new Rule(null, "/v1/throttles/*", Right.UNLOCK, Right.ADMIN),
          new Rule(null, "/v1/**", Right.ADMIN));

  private final Callers callers;

  Gate(Callers callers) {
    this.callers = callers;
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    PathContainer path = request.getPath().pathWithinApplication();
    if (!API.matches(path)) {
      return chain.filter(exchange);
    }
    Caller caller = authenticate(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
    exchange.getAttributes().put(Caller.ATTRIBUTE, caller);
    HttpHeaders headers = exchange.getResponse().getHeaders();
    headers.setCacheControl("no-store");
    caller
        .quota()
        .ifPresent(
            quota ->
                exchange
                    .getResponse()
                    .beforeCommit(() -> Mono.fromRunnable(() -> quota.describe(headers))));
    if (!PLAIN_PATH.matcher(path.value()).matches()) {
      throw Refusal.badRequest("percent-encode semicolons and non-ASCII text in the path");
    }
    for (Rule rule : RULES) {
      if ((rule.method() == null || rule.method().equals(request.getMethod()))
          && rule.path().matches(path)) {
        caller.require(rule.anyOf().toArray(Right[]::new));
        break;
      }
    }

    return chain.filter(exchange);
  }

  private Caller authenticate(@Nullable String header) {
    return callers
        .authenticate(header)
        .orElseThrow(
            () ->
                new Refusal(
                    HttpStatus.UNAUTHORIZED,
                    "unauthorized",
                    "the API key is missing or wrong; send 'Authorization: Bearer <key>'"));
  }
}
