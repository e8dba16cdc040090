package dev.saltmill.service.cli.bulk;

import dev.saltmill.service.bulk.Terminal;
import dev.saltmill.service.bulk.audit.Audit;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.RowSource;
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
      "Counts rows by format, cost and pepper key, and those that still need Saltmill. Lists those"
          + " that cannot be read, and says what an upgrade would write and how long it would take"
          + " here. Give it the upgrade's options and the servers' settings.",
      "",
      "  saltmill audit --csv users.csv --column password_hash",
      "  saltmill audit --jdbc jdbc:postgresql://db/app --user app \\",
      "    --table users --column password_hash --json",
      ""
    })
public final class AuditCommand implements Callable<Integer> {
  private final Supplier<LoadedSettings> settings;
  @Mixin private final SourceOptions options = new SourceOptions();
  @Mixin private final SpellingOption spelling = new SpellingOption();

  @Option(names = "--json", description = "Print JSON, with every unreadable row.")
  private boolean json;

  public AuditCommand(Supplier<LoadedSettings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() throws IOException {
    LoadedSettings loadedSettings = settings.get();
    Settings loaded = loadedSettings.settings();
    RowPlanner planner = spelling.applyTo(options.planner(loaded, Goal.AUDIT));
    var attacker = new Attacker(loaded.gpu().price());
    var audit = new Audit(planner, options.hasher(planner, loaded), attacker, Terminal.system());
    try (RowSource source = options.open(loadedSettings, false)) {
      return audit.run(source, new Audit.Request(json, options.hasContextColumn())).exitStatus();
    }
  }
}
