package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.service.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads test data, and uses printed arguments as an operator's shell and a bulk command would. */
final class Samples {
  static final Saltmill SALTMILL = Saltmill.create();
  static final Path ROOT = Path.of("..");

  private Samples() {}

  static List<JsonNode> lines(String corpus) throws IOException {
    return Files.readAllLines(ROOT.resolve("testdata/corpus/" + corpus + ".jsonl")).stream()
        .map(Json.MAPPER::readTree)
        .toList();
  }

  static Account account(JsonNode line) {
    return new Account(
        line.get("hash").asString(),
        line.get("password").asString(),
        strings(line.path("columns")),
        strings(line.path("secrets")));
  }

  static Map<String, String> strings(JsonNode object) {
    var values = new LinkedHashMap<String, String>();
    object.properties().forEach(field -> values.put(field.getKey(), field.getValue().asString()));
    return values;
  }

  static boolean verifies(String arguments, Account account, String password) throws IOException {
    String format = null;
    var options = new HashMap<String, String>();
    List<String> words = words(arguments);
    for (int i = 0; i < words.size(); i += 2) {
      String[] pair = words.get(i + 1).split("=", 2);
      switch (words.get(i)) {
        case "--format" -> format = pair[0];
        case "--format-option" -> options.put(pair[0], pair[1]);
        case "--format-option-column" ->
            options.put(pair[0], requireNonNull(account.columns().get(pair[1])));
        case "--format-option-env" ->
            options.put(pair[0], requireNonNull(account.secrets().get(pair[1])));
        default -> throw new AssertionError("no such argument: " + words.get(i));
      }
    }
    try (Password typed = Password.of(password)) {
      return SALTMILL
          .planVerify(typed, SALTMILL.read(account.hash(), format, options))
          .run()
          .valid();
    }
  }

  static List<String> words(String arguments) throws IOException {
    if (arguments.isEmpty()) {
      return List.of();
    }
    Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + arguments).start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
