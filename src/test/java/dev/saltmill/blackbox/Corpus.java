package dev.saltmill.blackbox;

import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Hashes as real systems store them. */
final class Corpus {
  private Corpus() {}

  static Stream<JsonNode> lines(String name) {
    return Jar.read(Jar.ROOT.resolve("testdata/corpus/" + name + ".jsonl"))
        .lines()
        .map(JsonMapper.shared()::readTree);
  }

  static Stream<JsonNode> undisputed() {
    return lines("hashes")
        .filter(
            line ->
                !line.has("disputed") && line.get("format").asString().matches("argon2.*|bcrypt"));
  }
}
