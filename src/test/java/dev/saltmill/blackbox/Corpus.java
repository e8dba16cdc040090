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
    return Stream.concat(lines("hashes"), lines("untidy")).filter(line -> !line.has("disputed"));
  }

  /** A request for a hash, with what the line's caller would know of its format. */
  static Object[] request(JsonNode line, String hash, Object... more) {
    Stream<Object> format =
        line.has("self_describing")
            ? Stream.of("format", line.get("format"), "formatOptions", line.get("extra"))
            : Stream.empty();
    return Stream.of(Stream.<Object>of("hash", hash), format, Stream.of(more))
        .flatMap(fields -> fields)
        .toArray();
  }
}
