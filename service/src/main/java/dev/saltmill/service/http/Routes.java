package dev.saltmill.service.http;

import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Right;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.netty.http.server.HttpServerRequest;

/** The one table of routes and the rights that open them. Paths are matched as the router does. */
final class Routes {
  /** {@code queue} is where its hash waits, if it is a call that floods come through. */
  record Route(String method, PathPattern path, @Nullable Priority queue, List<Right> anyOf) {
    Route(String method, String path, @Nullable Priority queue, Right... anyOf) {
      this(method, PathPatternParser.defaultInstance.parse(path), queue, List.of(anyOf));
    }
  }

  private static final String ANY = "*";

  /** The first that matches decides. The last makes a route that was forgotten here the admin's. */
  private static final List<Route> TABLE =
      List.of(
          new Route(ANY, "/v1/verify", Priority.SIGN_IN, Right.HASH),
          new Route(ANY, "/v1/hash", Priority.NEW_HASH, Right.HASH),
          new Route(ANY, "/v1/credentials/*/verify", Priority.SIGN_IN, Right.CREDENTIALS),
          new Route("PUT", "/v1/credentials/*", null, Right.CREDENTIALS, Right.IMPORT),
          new Route(ANY, "/v1/credentials/**", null, Right.CREDENTIALS),
          new Route(ANY, "/v1/relief/challenge", null, Right.HASH, Right.CREDENTIALS),
          new Route(ANY, "/v1/upgrade/**", null, Right.UPGRADE),
          new Route(ANY, "/v1/inspect", null, Right.values()),
          new Route(ANY, "/v1/schemes", null, Right.values()),
          new Route(ANY, "/v1/throttles/*", null, Right.UNLOCK, Right.ADMIN),
          new Route(ANY, "/v1/**", null, Right.ADMIN));

  private Routes() {}

  /** Nothing for a path outside the API, which needs no key. */
  static Optional<Route> find(String method, PathContainer path) {
    return TABLE.stream()
        .filter(route -> route.method().equals(ANY) || route.method().equals(method))
        .filter(route -> route.path().matches(path))
        .findFirst();
  }

  /** Anything unusual has none, so that it takes the ordinary way and gets its own answer there. */
  static Optional<Priority> queueOf(HttpServerRequest request, Caller caller) {
    try {
      return find("POST", PathContainer.parsePath(request.uri()))
          .filter(route -> request.method().name().equals("POST"))
          .filter(route -> caller.rights().containsAll(route.anyOf()))
          .map(Route::queue);
    } catch (IllegalArgumentException badPercentEncoding) {
      return Optional.empty();
    }
  }
}
