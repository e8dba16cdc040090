package dev.saltmill.service.tuning.bench;

import dev.saltmill.service.common.Json;
import dev.saltmill.service.tuning.attack.Attacker;
import dev.saltmill.service.tuning.report.HtmlReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The forms that a study's results come in. */
public enum StudyFormat {
  JSON("application/json"),
  CSV("text/csv;charset=UTF-8"),
  HTML("text/html;charset=UTF-8");

  private static final CSVFormat TABLE =
      CSVFormat.RFC4180
          .builder()
          .setHeader(
              "profile",
              "scheme",
              "m",
              "t",
              "p",
              "kernel",
              "median_ms",
              "min_ms",
              "max_ms",
              "cpu_ms",
              "memory_bytes",
              "allocated_bytes",
              "concurrency",
              "per_second",
              "attack_gpu",
              "estimated_guesses_per_second",
              "gpu_dollars_per_hour",
              "estimated_dollars_per_billion_guesses",
              "error")
          .get();

  private final String mediaType;

  StudyFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  public String mediaType() {
    return mediaType;
  }

  String write(Study study) {
    return switch (this) {
      case JSON -> Json.MAPPER.writeValueAsString(study);
      case CSV -> csv(study);
      case HTML -> HtmlReport.render(JSON.write(study));
    };
  }

  private static String csv(Study study) {
    var text = new StringBuilder();
    try (var csv = new CSVPrinter(text, TABLE)) {
      for (Study.Row row : study.rows()) {
        var cells = new ArrayList<@Nullable Object>(List.of(row.profile(), row.scheme()));
        Stream.of("m", "t", "p").forEach(name -> cells.add(row.parameters().get(name)));
        Study.Result r = row.result();
        cells.addAll(
            r == null
                ? Collections.nCopies(9, "")
                : List.of(
                    r.kernel(),
                    r.medianMillis(),
                    r.minMillis(),
                    r.maxMillis(),
                    r.cpuMillis(),
                    r.memoryBytes(),
                    r.allocatedBytes(),
                    r.concurrency(),
                    r.perSecond()));
        cells.addAll(
            Attacker.cheapest(row.attack())
                .<List<?>>map(
                    a ->
                        List.of(
                            a.gpu(),
                            a.guessesPerSecond(),
                            a.dollarsPerHour(),
                            a.dollarsPerBillionGuesses()))
                .orElse(Collections.nCopies(4, "")));
        cells.add(row.error());
        csv.printRecord(cells);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
