package dev.saltmill.service.bulk;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Goal;
import dev.saltmill.service.bulk.rows.RowPlanner;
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
  /** The column that export writes; a row carries its value among its options. */
  static final String TENANT = "tenant";

  @Option(
      names = "--csv",
      required = true,
      paramLabel = "FILE",
      description = "A CSV file with a header row.")
  private Path csv = Path.of("");

  @Mixin private final FileOptions text = new FileOptions();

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

  @Mixin private final TableFormat format = new TableFormat();

  CsvFile open() throws IOException {
    var columns = new HashMap<>(format.columns());
    CsvFile file = text.open(csv, new Columns(column, idColumn, null, columns));
    if (tenant != null || !file.hasColumn(TENANT)) {
      return file;
    }
    columns.put(TENANT, TENANT);
    return text.open(csv, new Columns(column, idColumn, null, columns));
  }

  RowPlanner importer(Settings settings) {
    return format.importer(Library.builder(settings).build(), null, Goal.UPGRADE, true);
  }

  String tenant() {
    return requireNonNullElse(tenant, Callers.DEFAULT);
  }

  boolean replace() {
    return replace;
  }
}
