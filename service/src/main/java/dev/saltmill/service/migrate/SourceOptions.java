package dev.saltmill.service.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.cli.CommandException;
import dev.saltmill.service.cli.FormatArguments;
import dev.saltmill.service.cli.ProfileOption;
import dev.saltmill.service.migrate.csv.CsvFile;
import dev.saltmill.service.migrate.jdbc.Login;
import dev.saltmill.service.migrate.jdbc.Table;
import dev.saltmill.service.migrate.rows.Columns;
import dev.saltmill.service.migrate.rows.Importer;
import dev.saltmill.service.migrate.rows.Mill;
import dev.saltmill.service.migrate.rows.RowSource;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where a user table is and what its hashes are. */
final class SourceOptions {
  @Option(names = "--csv", paramLabel = "FILE", description = "A CSV file with a header row.")
  private @Nullable Path csv;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The file's encoding, such as windows-1252 or UTF-16LE. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      description =
          "A PostgreSQL, MariaDB or MySQL database. Its password comes from SALTMILL_JDBC_PASSWORD"
              + " or the URL.")
  private @Nullable String jdbc;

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

  @Mixin private final FormatArguments format = new FormatArguments();

  @Option(
      names = "--format-option-column",
      paramLabel = "NAME=COLUMN",
      description = "A format option whose value is in a column, such as salt=user_salt.")
  private Map<String, String> optionColumns = new TreeMap<>();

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
  RowSource open(boolean needsIds) throws IOException {
    require((csv == null) != (jdbc == null), "give either --csv FILE or --jdbc URL");
    require(column != null, "give --column, the name of the column that holds the hashes");
    var columns =
        new Columns(
            requireNonNull(column), idColumn == null && needsIds ? "id" : idColumn, optionColumns);
    if (csv != null) {
      return new CsvFile(csv, encoding, columns);
    }
    require(table != null, "give --table with --jdbc");
    return new Table(
        new Login(requireNonNull(jdbc), user, System.getenv("SALTMILL_JDBC_PASSWORD")),
        requireNonNull(table),
        columns);
  }

  Importer importer(Settings settings) {
    require(
        prefix == null || StoredHash.PREFIXES.contains(prefix),
        "--prefix must be one of " + StoredHash.PREFIXES);
    require(
        Collections.disjoint(format.options().keySet(), optionColumns.keySet()),
        "a format option is given both as a value and as a column; keep one");
    Saltmill saltmill = profile.library(settings);
    saltmill.checkFormat(format.name(), format.options().keySet());
    saltmill.checkFormat(format.name(), optionColumns.keySet());
    return new Importer(saltmill, format.name(), format.options(), prefix);
  }

  Mill mill(Importer importer, Settings settings) {
    require(threads == null || threads > 0, "--threads must be at least 1");
    return new Mill(
        importer.saltmill(), settings, requireNonNullElse(threads, settings.workerCount()));
  }

  boolean hasFormatOptions() {
    return !format.options().isEmpty() || !optionColumns.isEmpty();
  }

  /** Everything here that affects what a file's rows become. */
  String fingerprint(Importer importer) {
    return Arrays.asList(
            importer.saltmill().profile(),
            encoding,
            column,
            format.name(),
            format.options(),
            optionColumns,
            prefix)
        .toString();
  }

  static void require(boolean condition, String remedy) {
    if (!condition) {
      throw new CommandException(remedy);
    }
  }
}
