package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP reply. */
record Reply(HttpResponse<String> response) {
  int status() {
    return response.statusCode();
  }

  String body() {
    return response.body();
  }

  String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  /** The body of a reply that must be a 200. */
  JsonNode ok() {
    assertThat(status()).as(body()).isEqualTo(200);
    return JsonMapper.shared().readTree(body());
  }

  boolean valid() {
    return ok().get("valid").booleanValue();
  }

  String hash() {
    return ok().get("hash").stringValue();
  }

  /** Asserts that this is a well-formed problem, and returns its detail. */
  String problem(int status, String code) {
    assertThat(status()).as(body()).isEqualTo(status);
    assertThat(header("Content-Type")).isEqualTo("application/problem+json");
    JsonNode problem = JsonMapper.shared().readTree(body());
    assertThat(problem.get("status").intValue()).isEqualTo(status);
    assertThat(problem.get("code").stringValue()).isEqualTo(code);
    if (status == 429 || status == 503) {
      assertThat(Long.parseLong(header("Retry-After"))).isPositive();
    }
    return problem.get("detail").stringValue();
  }
}
