package dev.saltmill.service.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.server.PathContainer;

/** The table of rights in docs/callers.md. */
class RoutesTest {
  @ParameterizedTest
  @CsvSource({
    "POST, /v1/verify, [HASH]",
    "POST, /v1/%76erify, [HASH]",
    "POST, /v1/upgrade/batch, [UPGRADE]",
    "PUT, /v1/credentials/alice, '[CREDENTIALS, IMPORT]'",
    "GET, /v1/credentials/alice, [CREDENTIALS]",
    "PUT, /v1/credentials/alice/verify, [CREDENTIALS]",
    "DELETE, /v1/throttles/alice, '[UNLOCK, ADMIN]'",
    "POST, /v1/unlock, [ADMIN]",
    "GET, /v1/not-yet-in-the-table, [ADMIN]",
    "GET, /swagger-ui.html, no key"
  })
  void eachRouteNeedsItsRight(String method, String path, String rights) {
    assertThat(
            Routes.find(method, PathContainer.parsePath(path))
                .map(route -> route.anyOf().toString())
                .orElse("no key"))
        .isEqualTo(rights);
  }
}
