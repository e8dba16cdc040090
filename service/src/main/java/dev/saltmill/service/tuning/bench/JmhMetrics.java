package dev.saltmill.service.tuning.bench;

import dev.saltmill.service.common.Json;
import dev.saltmill.service.metrics.BudgetMetrics;
import dev.saltmill.service.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** JMH's results, for a dashboard to set beside the live cost. */
@Component
final class JmhMetrics implements MeterBinder {
  private static final Map<String, Double> SECONDS =
      Map.of("s/op", 1.0, "ms/op", 1e-3, "us/op", 1e-6, "ns/op", 1e-9);

  private final Map<List<String>, Double> secondsByTags = new HashMap<>();

  JmhMetrics(Settings settings) {
    if (settings.jmhResults().isEmpty()) {
      return;
    }
    try {
      Json.MAPPER.readTree(Files.readAllBytes(Path.of(settings.jmhResults()))).forEach(this::add);
    } catch (IOException | JacksonException e) {
      throw unusable("cannot be read as JSON (" + e.getClass().getSimpleName() + ")");
    }
    if (secondsByTags.isEmpty()) {
      throw unusable("has no average times");
    }
  }

  private void add(JsonNode result) {
    Double unit = SECONDS.get(result.at("/primaryMetric/scoreUnit").asString(""));
    if (unit != null && result.path("mode").asString("").equals("avgt")) {
      secondsByTags.put(
          List.of(
              "benchmark", result.path("benchmark").asString("").replaceFirst(".*\\.(?=[A-Z])", ""),
              "library", result.at("/params/library").asString(""),
              "spec", result.at("/params/profile").asString("")),
          unit * result.at("/primaryMetric/score").asDouble());
    }
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    secondsByTags.forEach(
        (tags, seconds) ->
            BudgetMetrics.gauge(
                registry, "jmh.seconds", () -> seconds, tags.toArray(String[]::new)));
  }

  private static IllegalArgumentException unusable(String fault) {
    return new IllegalArgumentException(
        "the file in SALTMILL_JMH_RESULTS "
            + fault
            + "; make it with 'jmh/run -rf json -rff FILE'");
  }
}
