package dev.saltmill.service.http;

import dev.saltmill.service.callers.Quota;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Mono;

/** The fields of the IETF's RateLimit header draft, in units of work. */
final class RateLimitHeaders {
  private RateLimitHeaders() {}

  /** They show the quota as it stands when the reply goes out. */
  static void add(Quota quota, ServerHttpResponse response) {
    response.beforeCommit(
        () -> Mono.fromRunnable(() -> set(quota.standing(), response.getHeaders())));
  }

  private static void set(Quota.Standing quota, HttpHeaders headers) {
    headers.set(
        "RateLimit-Policy", "\"work\";q=" + quota.work() + ";w=" + quota.period().toSeconds());
    headers.set("RateLimit", "\"work\";r=" + quota.left() + ";t=" + quota.secondsToFull());
  }
}
