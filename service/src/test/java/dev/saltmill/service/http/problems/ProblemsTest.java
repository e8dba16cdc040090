package dev.saltmill.service.http.problems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.saltmill.service.common.Json;
import org.junit.jupiter.api.Test;
import org.springframework.web.server.ServerWebInputException;

class ProblemsTest {
  @Test
  void badJsonIsTheCallersFaultOnlyInARequest() {
    Throwable badJson = catchThrowable(() -> Json.MAPPER.readTree("{"));

    assertThat(Problems.of(new ServerWebInputException("", null, badJson)).status()).isEqualTo(400);
    assertThat(Problems.of(badJson).status()).isEqualTo(500);
  }
}
