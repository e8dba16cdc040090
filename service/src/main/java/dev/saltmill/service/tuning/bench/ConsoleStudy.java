package dev.saltmill.service.tuning.bench;

import dev.saltmill.Saltmill;
import dev.saltmill.research.polypasshash.Policy;
import dev.saltmill.service.admission.Budget;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.attack.Attacker;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs a study that has the machine to itself, and prints and saves each row as it comes. */
public record ConsoleStudy(
    Saltmill saltmill, Settings settings, StudyFiles files, PrintStream out) {
  private static final String COLUMNS = "%-58s %10s %10s %10s %10s %14s%n";

  /** Returns whether every row could be measured. */
  public boolean run(StudyPlan plan, @Nullable Integer repeats) throws IOException {
    Grid grid = plan.grid(repeats);
    List<Saltmill> cells = grid.cells(saltmill);
    Budget budget = Budget.of(settings, saltmill);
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
      var bench =
          new ProfileBench(
              Sampler.on(workers), budget, new Attacker(settings.gpu().price()), false);
      // Saved as it goes: a bad path fails at once, and an interrupted run keeps its rows.
      files.save(study.in(Study.State.INTERRUPTED));
      out.printf(COLUMNS, "Profile", "ms", "CPU ms", "MiB", "hashes/s", "est. $/billion");
      for (Saltmill cell : cells) {
        study = report(study, bench.measure(cell, study.repeats()));
      }
      for (Policy store : plan.stores()) {
        study = report(study, UnlockBench.measure(store, study.repeats()));
      }
    }
    out.println(
        "The last column estimates an attacker's cost on the cheapest GPU that has a figure; see"
            + " docs/parameters.md.");
    return study.rows().stream().allMatch(row -> row.error() == null);
  }

  private Study report(Study before, Study.Row row) throws IOException {
    Study study = before.with(row);
    files.save(
        study.in(
            study.rows().size() == study.cells() ? Study.State.DONE : Study.State.INTERRUPTED));
    print(row);
    return study;
  }

  private void print(Study.Row row) {
    Study.Result result = row.result();
    if (result == null) {
      out.printf("%-58s not measured: %s%n", row.profile(), row.error());
      return;
    }
    out.printf(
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
