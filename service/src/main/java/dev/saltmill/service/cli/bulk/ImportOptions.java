package dev.saltmill.service.cli.bulk;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.bulk.credentials.CredentialImport;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.callers.Callers;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code saltmill credentials import}. */
final class ImportOptions {
  @Option(
      names = "--csv",
      required = true,
      paramLabel = "FILE",
      description = "A CSV file with a header row.")
  private Path csv = Path.of("");

  @Mixin private final TextOptions text = new TextOptions();

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "The column of subjects. Default: subject.")
  private String idColumn = "subject";

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The column of hashes. Default: hash.")
  private String column = "hash";

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description =
          "The tenant of every row. Default: the file's tenant column if it has one, else default.")
  private @Nullable String tenant;

  @Option(names = "--replace", description = "Overwrite the credential of a subject that has one.")
  private boolean replace;

  @Mixin private final FormatOptions format = new FormatOptions();

  RowSource open() throws IOException {
    var columns = new HashMap<>(format.columns());
    CsvFile file = text.open(csv, new Columns(column, idColumn, null, columns));
    if (tenant != null || !file.hasColumn(CredentialImport.TENANT)) {
      return file;
    }
    columns.put(CredentialImport.TENANT, CredentialImport.TENANT);
    return text.open(csv, new Columns(column, idColumn, null, columns));
  }

  RowPlanner planner(Settings settings) {
    return format.planner(Library.builder(settings).build(), null, Goal.UPGRADE, true);
  }

  CredentialImport.Request request() {
    return new CredentialImport.Request(requireNonNullElse(tenant, Callers.DEFAULT), replace);
  }
}
