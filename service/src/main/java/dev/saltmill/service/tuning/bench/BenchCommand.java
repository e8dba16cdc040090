package dev.saltmill.service.tuning.bench;

import dev.saltmill.Saltmill;
import dev.saltmill.research.polypasshash.Policy;
import dev.saltmill.service.admission.Budget;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.attack.Attacker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code saltmill bench}. */
@Command(
    name = "bench",
    sortOptions = false,
    header = "Measures time, CPU, memory and throughput over a grid of profiles.",
    description = {
      "Without --grid it runs 27 Argon2id profiles beside bcrypt, scrypt and PBKDF2, in a minute or"
          + " two.",
      "",
      "  saltmill bench --html report.html",
      "  saltmill bench --grid argon2id:m=65536/131072,t=1/3,p=1 --grid bcrypt:cost=10/12",
      "  SALTMILL_RESEARCH_ENABLED=true saltmill bench --study survey --html survey.html",
      ""
    })
public final class BenchCommand implements Callable<Integer> {
  private static final String COLUMNS = "%-58s %10s %10s %10s %10s %14s%n";

  private final Supplier<Settings> settings;

  @Option(
      names = "--grid",
      paramLabel = "GRID",
      description = "A scheme, with values of its parameters joined by /. May be repeated.")
  private List<String> axes = new ArrayList<>();

  @Option(
      names = "--study",
      paramLabel = "NAME",
      description =
          "In place of a grid, a paper's comparison: lightpolyphs or survey. Needs the research"
              + " schemes.")
  private @Nullable String paper;

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Timed hashes for each profile. Default: 5.")
  private @Nullable Integer repeats;

  @Option(names = "--csv", paramLabel = "FILE", description = "Write the results as CSV.")
  private @Nullable Path csv;

  @Option(names = "--json", paramLabel = "FILE", description = "Write them as JSON.")
  private @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a report with charts, which needs no other file.")
  private @Nullable Path html;

  public BenchCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() throws IOException {
    Settings loaded = settings.get();
    Saltmill saltmill = Library.builder(loaded).build();
    Plan plan = plan(loaded);
    var grid = plan.grid(repeats);
    List<Saltmill> cells = grid.cells(saltmill);
    Budget budget = Budget.of(loaded, saltmill);
    var study =
        new Study(
            null,
            Study.State.RUNNING,
            Instant.now(),
            cells.size() + plan.stores().size(),
            grid.repeatCount(),
            Study.Machine.here(budget.workers()),
            List.of());
    try (var workers = new Workers(budget)) {
      var bench = new Bench(Sampler.on(workers), budget, new Attacker(loaded.gpu().price()), false);
      // Saved as it goes: a bad path fails at once, and an interrupted run keeps its rows.
      save(study.in(Study.State.INTERRUPTED));
      System.out.printf(COLUMNS, "Profile", "ms", "CPU ms", "MiB", "hashes/s", "est. $/billion");
      for (Saltmill cell : cells) {
        study = report(study, bench.measure(cell, study.repeats()));
      }
      for (Policy store : plan.stores()) {
        study = report(study, UnlockBench.measure(store, study.repeats()));
      }
    }
    System.out.println(
        "The last column estimates an attacker's cost on the cheapest GPU that has a figure; see"
            + " docs/parameters.md.");
    return study.rows().stream().anyMatch(row -> row.error() != null) ? 1 : 0;
  }

  private Plan plan(Settings loaded) {
    if (paper == null) {
      return new Plan(axes, List.of());
    }
    if (!axes.isEmpty()) {
      throw Refusal.badRequest("give --study or --grid, not both");
    }
    Plan plan = PaperStudies.named(paper);
    if (!loaded.researchEnabled()) {
      throw Refusal.badRequest(
          "the study " + paper + " runs research schemes; set SALTMILL_RESEARCH_ENABLED=true");
    }
    return plan;
  }

  private Study report(Study before, Study.Row row) throws IOException {
    Study study = before.with(row);
    save(
        study.in(
            study.rows().size() == study.cells() ? Study.State.DONE : Study.State.INTERRUPTED));
    print(row);
    return study;
  }

  private void save(Study study) throws IOException {
    save(study, StudyFormat.CSV, csv);
    save(study, StudyFormat.JSON, json);
    save(study, StudyFormat.HTML, html);
  }

  private static void save(Study study, StudyFormat format, @Nullable Path file)
      throws IOException {
    if (file != null) {
      Files.writeString(file, format.write(study));
    }
  }

  private static void print(Study.Row row) {
    Study.Result result = row.result();
    if (result == null) {
      System.out.printf("%-58s not measured: %s%n", row.profile(), row.error());
      return;
    }
    System.out.printf(
        COLUMNS,
        row.profile(),
        result.medianMillis(),
        result.cpuMillis(),
        String.format(Locale.ROOT, "%.2f", (double) result.memoryBytes() / (1 << 20)),
        result.perSecond(),
        Attacker.cheapest(row.attack())
            .map(estimate -> String.valueOf(estimate.dollarsPerBillionGuesses()))
            .orElse("no figure"));
  }
}
