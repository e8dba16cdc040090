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
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code saltmill credentials import}. */
final class ImportOptions {
  @Mixin private final FileOptions file = new FileOptions();

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "The column of subjects. Default: the shape's own, else subject.")
  private @Nullable String idColumn;

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The column of hashes. Default: the shape's own, else hash.")
  private @Nullable String column;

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
    String hash = file.hashColumn(column).orElse("hash");
    String id = requireNonNullElse(idColumn, file.shape().idColumn().orElse("subject"));
    var options = new HashMap<>(format.columns());
    RowSource source = file.open(new Columns(hash, id, null, options));
    // Only a table's column counts: the tenant in Auth0's export is Auth0's own.
    if (tenant == null
        && source instanceof CsvFile table
        && table.hasColumn(CredentialImport.TENANT)) {
      options.put(CredentialImport.TENANT, CredentialImport.TENANT);
      return file.open(new Columns(hash, id, null, options));
    }
    return source;
  }

  RowPlanner planner(Settings settings) {
    return format.planner(
        Library.builder(settings).build(), file.shape(), null, Goal.UPGRADE, true);
  }

  CredentialImport.Request request() {
    return new CredentialImport.Request(requireNonNullElse(tenant, Callers.DEFAULT), replace);
  }
}
