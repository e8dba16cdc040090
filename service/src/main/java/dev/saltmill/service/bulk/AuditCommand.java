package dev.saltmill.service.bulk;

import dev.saltmill.service.bulk.rows.Goal;
import dev.saltmill.service.bulk.rows.ParallelHasher;
import dev.saltmill.service.bulk.rows.RowPlanner;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.bulk.rows.Survey;
import dev.saltmill.service.settings.LoadedSettings;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.attack.Attacker;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code saltmill audit}. */
@Command(
    name = "audit",
    sortOptions = false,
    header = "Reports how strong the hashes of a user table are. Changes nothing.",
    description = {
      "Counts rows by format, cost and pepper key, lists those that cannot be read, and says what"
          + " an upgrade would write and how long it would take here. Give it the upgrade's"
          + " options and the servers' settings.",
      "",
      "  saltmill audit --csv users.csv --column password_hash",
      "  saltmill audit --jdbc jdbc:postgresql://db/app --user app \\",
      "    --table users --column password_hash --json",
      ""
    })
public final class AuditCommand implements Callable<Integer> {
  private final Supplier<LoadedSettings> properties;
  @Mixin private final SourceOptions options = new SourceOptions();

  @Option(names = "--json", description = "Print JSON, with every unreadable row.")
  private boolean json;

  public AuditCommand(Supplier<LoadedSettings> properties) {
    this.properties = properties;
  }

  @Override
  public Integer call() throws IOException {
    LoadedSettings loadedSettings = properties.get();
    Settings loaded = loadedSettings.settings();
    RowPlanner importer = options.importer(loaded, Goal.AUDIT);
    var attacker = new Attacker(loaded.gpu().price());
    ParallelHasher mill = options.mill(importer, loaded);
    try (RowSource source = options.open(loadedSettings, false)) {
      AuditReport report = json ? new JsonReport() : new TextReport();
      Survey survey = Survey.of(source.rows(), importer, report::rejected);
      report.finish(
          survey,
          Estimate.of(survey, importer, mill),
          VerifyTimer.suggest(survey.costs(), importer),
          attacker);
      BindingCautions.afterAudit(survey, options.hasContextColumn()).forEach(System.err::println);
      importer.cautions(survey).forEach(System.err::println);
      return survey.rejected() > 0 ? 1 : 0;
    }
  }
}
