package dev.saltmill.service.bulk;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNull;

import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.csv.CsvUpgrade;
import dev.saltmill.service.bulk.jdbc.Journal;
import dev.saltmill.service.bulk.jdbc.Shard;
import dev.saltmill.service.bulk.jdbc.Table;
import dev.saltmill.service.bulk.jdbc.TableUpgrade;
import dev.saltmill.service.bulk.jdbc.Undo;
import dev.saltmill.service.bulk.rows.ParallelHasher;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowPlanner;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.bulk.rows.Survey;
import dev.saltmill.service.bulk.rows.TestAccount;
import dev.saltmill.service.settings.LoadedSettings;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code saltmill upgrade}. Every check comes before the first write. */
@Command(
    name = "upgrade",
    sortOptions = false,
    header = "Strengthens every hash of a user table, without the passwords.",
    description = {
      "Wraps each hash that does not meet the profile, and adds or rotates its pepper. Locked,"
          + " empty and unreadable rows stay as they are. After a crash, run the same command"
          + " again. Read docs/migrating.md first.",
      "",
      "  saltmill upgrade --csv users.csv --column password_hash --out new.csv",
      "  saltmill upgrade --jdbc jdbc:postgresql://db/app --user app \\",
      "    --table users --column password_hash --apply --journal users.journal",
      ""
    })
public final class UpgradeCommand implements Callable<Integer> {
  private static final String VERIFY_FIRST =
      "The application must verify passwords through Saltmill first: its old code cannot read"
          + " upgraded hashes.";

  private final Supplier<LoadedSettings> properties;
  @Mixin private final SourceOptions options = new SourceOptions();
  @Mixin private final PepperOptions pepper = new PepperOptions();

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "With --csv: where the upgraded copy goes.")
  private @Nullable Path out;

  @Option(names = "--apply", description = "Write to the database. Without it, this is a dry run.")
  private boolean apply;

  @Option(
      names = "--journal",
      paramLabel = "FILE",
      description = "Record old values here before each write. Destroy it afterwards.")
  private @Nullable Path journal;

  @Option(names = "--undo", description = "Restore the journal's rows that have not changed since.")
  private boolean undo;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Do only part I of N, counted from 0.")
  private @Nullable String shard;

  @Option(
      names = "--check-id",
      paramLabel = "ID",
      description =
          "Ask for this account's password, and stop unless it verifies before and after. Required"
              + " with format options.")
  private @Nullable String checkId;

  public UpgradeCommand(Supplier<LoadedSettings> properties) {
    this.properties = properties;
  }

  @Override
  public Integer call() throws IOException {
    LoadedSettings loadedSettings = properties.get();
    Settings loaded = loadedSettings.settings();
    RowPlanner importer = options.importer(loaded, pepper.goal());
    pepper.check(
        importer.saltmill().pepper(),
        importer.ownStore() || options.hasContextColumn(),
        options.hasContextColumn());
    ParallelHasher mill = options.mill(importer, loaded);
    try (RowSource source = options.open(loadedSettings, checkId != null)) {
      if (source instanceof CsvFile file) {
        return upgrade(file, importer, mill, loaded);
      }
      require(out == null, "--out is for --csv; a table is upgraded in place");
      return undo ? undo((Table) source) : upgrade((Table) source, importer, mill, loaded);
    }
  }

  private int upgrade(CsvFile file, RowPlanner importer, ParallelHasher mill, Settings settings)
      throws IOException {
    require(out != null, "give --out FILE with --csv");
    require(
        journal == null && !undo && shard == null,
        "--journal, --undo and --shard are for databases; with --csv the input file is your way"
            + " back");
    var upgrade = new CsvUpgrade(file, importer, requireNonNull(out));
    Survey survey = survey(file, row -> true, importer, settings, true);
    long upgraded = upgrade.run(mill, survey.toUpgrade(), options.fingerprint(importer, settings));
    System.out.printf(
        "Upgraded %s of %s rows into %s (%s).%n", upgraded, survey.rows(), out, survey.untouched());
    return statusOf(survey);
  }

  private int upgrade(Table table, RowPlanner importer, ParallelHasher mill, Settings settings)
      throws IOException {
    Shard part = shard == null ? Shard.WHOLE : Shard.parse(shard);
    Survey survey = survey(table, part::holds, importer, settings, apply);
    if (!apply) {
      System.out.printf(
          "Dry run: would upgrade %s of %s rows in %s (%s).%n%s%nThen add --apply and --journal"
              + " FILE.%n",
          survey.toUpgrade(),
          survey.rows(),
          Estimate.of(survey, importer, mill),
          survey.untouched(),
          VERIFY_FIRST);
      table.requireWidth(survey.longest());
      return statusOf(survey);
    }
    table.requireWidth(survey.longest());
    System.err.println(
        VERIFY_FIRST + (journal == null ? " Without --journal, this cannot be undone." : ""));
    try (Journal opened = journal == null ? null : new Journal(journal, table)) {
      var upgrade = new TableUpgrade(table, importer, mill, opened, survey.toUpgrade());
      boolean testRowLeft = upgrade.run(part, Optional.ofNullable(checkId).flatMap(table::find));
      System.out.printf(
          "Upgraded %s of %s rows (%s).%n", upgrade.written(), survey.rows(), survey.untouched());
      if (upgrade.skipped() > 0) {
        System.out.println(
            upgrade.skipped()
                + " rows changed or were in use meanwhile, and were left alone; run again for"
                + " them.");
      }
      if (testRowLeft) {
        System.out.println(
            "The test account is upgraded last, by the run that finds no other row left.");
      }
    }
    return table.rowsInUse() > 0 ? 1 : statusOf(survey);
  }

  private int undo(Table table) throws IOException {
    require(journal != null, "give the --journal to undo");
    Undo result = Undo.run(table, requireNonNull(journal), apply);
    System.out.printf(
        "%s %s rows. %s entries were left alone: their rows have changed since, or were never"
            + " written.%n",
        apply ? "Restored" : "Dry run: would restore", result.restored(), result.leftAlone());
    if (!apply) {
      System.out.println("Add --apply to restore them.");
    }
    if (table.rowsInUse() > 0) {
      System.err.println(
          table.rowsInUse()
              + " rows were in use and are still upgraded; keep the journal and run again.");
      return 1;
    }
    return 0;
  }

  /** Reports the rejected rows, and tries the test account. */
  private Survey survey(
      RowSource source, Predicate<Row> mine, RowPlanner importer, Settings settings, boolean writes)
      throws IOException {
    require(
        checkId != null || !writes || !options.hasFormatOptions(),
        "a wrong format option would lock everybody out; pass --check-id with the id of an account"
            + " whose password you know");
    Survey survey =
        Survey.of(
            source.rows().filter(mine),
            importer,
            (row, why) -> System.err.println(row.place() + " stays as it is: " + why.reason()));
    importer.cautions(survey).forEach(System.err::println);
    BindingCautions.beforeUpgrade(survey, options.boundTenant(settings))
        .forEach(System.err::println);
    if (checkId == null && importer.format() != null) {
      require(
          !apply || journal != null,
          "a wrong --format would lock everybody out for good; pass --check-id, --journal or both");
      System.err.println(
          "Caution: nothing has shown that these hashes really are "
              + importer.format()
              + "; --check-id would.");
    }
    if (checkId != null) {
      TestAccount.check(
          source, checkId, importer, options.hasFormatOptions() && survey.toUpgrade() > 0);
    }
    return survey;
  }

  private static int statusOf(Survey survey) {
    return survey.rejected() > 0 ? 1 : 0;
  }
}
