package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.provider.NativeProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The JSON Lines files of the testdata folder. */
public final class TestData {
  private TestData() {}

  public static List<JsonNode> lines(String name) {
    try (InputStream in = TestData.class.getResourceAsStream("/" + name + ".jsonl")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(JsonMapper.shared()::readTree)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] hex(JsonNode line, String field) {
    return HexFormat.of().parseHex(line.path(field).asString(""));
  }

  /**
   * Skips a test where no C compiler built the native core, except in CI, where that is a fault.
   */
  public static void needNativeCore() {
    if (System.getenv("CI") == null) {
      assumeTrue(NativeProvider.unavailableBecause().isEmpty());
    }
    assertThat(NativeProvider.unavailableBecause()).isEmpty();
  }

  public static void assertRefused(Reason reason, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            SaltmillException.class,
            e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
  }
}
