package dev.saltmill.internal.schemes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.Saltmill;
import dev.saltmill.TestData;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.internal.formats.BuiltInFormats;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class YescryptTest {
  static List<JsonNode> vectors() {
    return TestData.lines("vectors/yescrypt");
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void givesTheReferenceImplementationsAnswers(JsonNode vector) {
    JsonNode params = vector.get("params");
    byte[] expected = TestData.hex(vector, "out_hex");
    var kdf =
        new YescryptKdf(
            params.get("flags").asInt(),
            params.get("N").asInt(),
            params.get("r").asInt(),
            params.get("p").asInt(),
            params.get("t").asInt());

    assertThat(
            kdf.derive(
                TestData.hex(vector, "password_hex"),
                TestData.hex(vector, "salt_hex"),
                expected.length))
        .isEqualTo(expected);
  }

  @Test
  void readsAndWritesTheReferenceStrings() {
    Format format =
        BuiltInFormats.with(List.of()).stream()
            .filter(f -> f.id().equals("yescrypt"))
            .findFirst()
            .orElseThrow();
    for (JsonNode vector : vectors().stream().filter(v -> v.has("encoded")).toList()) {
      String encoded = vector.get("encoded").asString();

      Reading reading = format.read(encoded, FormatOptions.NONE);

      reading
          .setting()
          .parameters()
          .asMap()
          .forEach(
              (name, value) ->
                  assertThat(value)
                      .isEqualTo(vector.get("params").get(name.replace('n', 'N')).asLong()));
      assertThat(reading.digest()).isEqualTo(TestData.hex(vector, "out_hex"));
      assertThat(format.write(reading.setting(), reading.digest())).contains(encoded);
    }
  }

  /** From libxcrypt, with an r of two characters and of three. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "$y$j5k.0/.$n34PopKOgl4$hXB4CJyzCV1nhLrDJ9BB9301f1v6UOeyBFfeixh3/GC",
        "$y$j1s.1/k5$n34PopKOgl4$RO5IsyaxvVS3ClxoiNGr8FqTtj46JO7Q9ivPQTmmJ00"
      })
  void readsLongCosts(String hash) {
    assertThat(Saltmill.create().verify("password", hash).valid()).isTrue();
  }
}
