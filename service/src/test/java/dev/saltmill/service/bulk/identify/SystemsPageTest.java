package dev.saltmill.service.bulk.identify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Runs the table in docs/systems.md. */
class SystemsPageTest {
  private static final Pattern ROW = Pattern.compile("\\| (.+) \\| .+ \\| (?:None|`(.+)`) \\|");

  private static Map<String, String> argumentsBySystem() throws IOException {
    return Files.readAllLines(Samples.ROOT.resolve("docs/systems.md")).stream()
        .dropWhile(line -> !line.startsWith("| System |"))
        .skip(2)
        .takeWhile(line -> !line.isEmpty())
        .map(line -> ROW.matcher(line).results().findFirst().orElseThrow())
        .collect(
            Collectors.toMap(row -> row.group(1), row -> requireNonNullElse(row.group(2), "")));
  }

  static List<JsonNode> samples() throws IOException {
    return Samples.lines("systems");
  }

  @Test
  void everyRowHasASample() throws IOException {
    assertThat(samples().stream().map(line -> line.get("system").asString()).distinct())
        .containsExactlyInAnyOrderElementsOf(argumentsBySystem().keySet());
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aRowsArgumentsVerifyItsSamples(JsonNode line) throws IOException {
    String arguments = requireNonNull(argumentsBySystem().get(line.get("system").asString()));
    Account account = Samples.account(line);

    assertThat(Samples.verifies(arguments, account, account.password())).as("%s", line).isTrue();
    assertThat(Samples.verifies(arguments, account, "x" + account.password())).isFalse();
  }
}
