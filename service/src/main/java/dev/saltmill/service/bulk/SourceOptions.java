package dev.saltmill.service.bulk;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.StoredHash;
import dev.saltmill.service.admission.Machine;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.jdbc.Login;
import dev.saltmill.service.bulk.jdbc.Table;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Goal;
import dev.saltmill.service.bulk.rows.ParallelHasher;
import dev.saltmill.service.bulk.rows.RowPlanner;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.cli.ProfileOption;
import dev.saltmill.service.cli.TenantOption;
import dev.saltmill.service.database.SqliteLibrary;
import dev.saltmill.service.settings.DatabaseSettings;
import dev.saltmill.service.settings.LoadedSettings;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.signin.credentials.CredentialStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where a user table is and what its hashes are. */
final class SourceOptions {
  @Option(names = "--csv", paramLabel = "FILE", description = "A CSV file with a header row.")
  private @Nullable Path csv;

  @Mixin private final FileOptions file = new FileOptions();

  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      description =
          "A PostgreSQL, MariaDB or MySQL database. Its password comes from SALTMILL_JDBC_PASSWORD"
              + " or the URL.")
  private @Nullable String jdbc;

  @Option(
      names = "--store",
      description = "Saltmill's own stored credentials. An id there is tenant/subject.")
  private boolean store;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "The database user, unless the URL has it.")
  private @Nullable String user;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The table, or schema.table, spelled exactly.")
  private @Nullable String table;

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "A unique integer, UUID or text column. Default for a table: id.")
  private @Nullable String idColumn;

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The column that holds the hashes.")
  private @Nullable String column;

  @Option(
      names = "--context-column",
      paramLabel = "NAME",
      description =
          "The column whose value the application sends as context. Peppered hashes are bound to"
              + " it, and then work only for callers that send it.")
  private @Nullable String contextColumn;

  @Mixin private final TenantOption tenant = new TenantOption();

  @Mixin private final TableFormat format = new TableFormat();

  @Option(
      names = "--prefix",
      paramLabel = "PREFIX",
      description =
          "Goes before each new hash: {saltmill} for Spring Security, saltmill for Django.")
  private @Nullable String prefix;

  @Mixin private final ProfileOption profile = new ProfileOption();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Hashes at once. Default: one for each core.")
  private @Nullable Integer threads;

  /** Opens the table: a {@link CsvFile} or a {@link Table}. */
  RowSource open(LoadedSettings loadedSettings, boolean needsIds) throws IOException {
    require(
        Stream.of(csv != null, jdbc != null, store).filter(given -> given).count() == 1,
        "give one of --csv FILE, --jdbc URL and --store");
    if (store) {
      require(
          contextColumn == null && tenant.name().isEmpty(),
          "stored credentials are bound to their tenants and subjects; leave out --context-column"
              + " and --tenant");
      return openStore(loadedSettings);
    }
    require(column != null, "give --column, the name of the column that holds the hashes");
    var columns =
        new Columns(
            requireNonNull(column),
            idColumn == null && needsIds ? "id" : idColumn,
            contextColumn,
            format.columns());
    if (csv != null) {
      return file.open(csv, columns);
    }
    require(table != null, "give --table with --jdbc");
    return new Table(
        new Login(requireNonNull(jdbc), user, System.getenv("SALTMILL_JDBC_PASSWORD")),
        requireNonNull(table),
        columns);
  }

  static Table openStore(LoadedSettings loadedSettings) {
    DatabaseSettings database = loadedSettings.database();
    Path file = database.sqliteFile();
    require(
        file == null || Files.exists(file),
        "there is no database at "
            + file
            + "; set SALTMILL_DATA_DIR or SPRING_DATASOURCE_URL as the server has them");
    if (file != null) {
      SqliteLibrary.load(file);
    }
    return new Table(
        new Login(database.url(), database.username(), database.password()),
        CredentialStore.TABLE,
        new Columns("hash", "id", null, Map.of()));
  }

  RowPlanner importer(Settings settings, Goal goal) {
    require(
        prefix == null || StoredHash.PREFIXES.contains(prefix),
        "--prefix must be one of " + StoredHash.PREFIXES);
    return format.importer(
        tenant.applyTo(profile.library(settings), settings, hasContextColumn() && !store),
        prefix,
        goal,
        store);
  }

  ParallelHasher mill(RowPlanner importer, Settings settings) {
    require(threads == null || threads > 0, "--threads must be at least 1");
    return new ParallelHasher(
        importer.saltmill(),
        settings,
        requireNonNullElse(threads, new Machine(settings).workers()));
  }

  boolean hasContextColumn() {
    return contextColumn != null;
  }

  /** The tenant that an upgrade would bind contexts to, if any. */
  Optional<String> boundTenant(Settings settings) {
    return tenant.name().filter(name -> settings.pepper().bindTenant());
  }

  boolean hasFormatOptions() {
    return format.hasOptions();
  }

  /** Everything here that affects what a file's rows become. */
  String fingerprint(RowPlanner importer, Settings settings) {
    return Arrays.asList(
            importer.saltmill().profile(),
            file.fingerprint(),
            column,
            importer.format(),
            importer.options(),
            format.columns(),
            prefix,
            contextColumn,
            importer.goal(),
            importer.saltmill().pepper())
        + boundTenant(settings).orElse("");
  }
}
