package dev.saltmill.service.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.StoredHash;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.jdbc.Table;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowPlanner;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.PrivateFiles;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.database.DatabaseFault;
import dev.saltmill.service.database.StateDatabase;
import dev.saltmill.service.settings.LoadedSettings;
import dev.saltmill.service.signin.credentials.CredentialStore;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.flywaydb.core.api.FlywayException;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code saltmill credentials}: the way into Saltmill's own store, and the way out. */
@Command(name = "credentials", header = "Exports and imports the credentials that Saltmill stores.")
public final class CredentialsCommand {
  private static final int BATCH_ROWS = 500;

  /** A spreadsheet would run such a subject as a formula. An apostrophe before it prevents that. */
  private static final Pattern FORMULA = Pattern.compile("'*[=+@-]");

  private record Entry(Subject subject, String hash) {}

  private final Supplier<LoadedSettings> properties;

  public CredentialsCommand(Supplier<LoadedSettings> properties) {
    this.properties = properties;
  }

  @Command(
      name = "export",
      header = "Writes every stored credential to a CSV file.",
      description = {
        "The columns are tenant, subject and hash. The file is owner-only.",
        "",
        "  saltmill credentials export --out credentials.csv",
        ""
      })
  int export(
      @Option(
              names = "--out",
              required = true,
              paramLabel = "FILE",
              description = "The file to write.")
          Path out)
      throws IOException {
    var count = new AtomicLong();
    try (Table table = SourceOptions.openStore(properties.get())) {
      if (Files.exists(out)) {
        CommandException.require(
            Files.isRegularFile(out), out + " is not a plain file; choose another --out");
        PrivateFiles.restrict(out);
      }
      PrivateFiles.replace(out, file -> count.set(write(table, file)));
    }
    System.out.println("Exported " + count + " credentials to " + out + ".");
    return 0;
  }

  private static long write(Table table, OutputStream file) throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();
    long count = 0;
    var csv =
        new CSVPrinter(new OutputStreamWriter(file, UTF_8).append(CsvFile.EXPORT_HEADER), format);
    for (Iterator<Row> rows = table.rows().iterator(); rows.hasNext(); count++) {
      Row row = rows.next();
      Subject subject = Subject.ofId(row.id());
      csv.printRecord(
          subject.tenant(),
          (FORMULA.matcher(subject.name()).lookingAt() ? "'" : "") + subject.name(),
          row.hash());
    }
    csv.flush();
    return count;
  }

  @Command(
      name = "import",
      sortOptions = false,
      header = "Stores the hashes of a CSV file as credentials.",
      description = {
        "Reads what export wrote, or any file with a column of subjects and one of hashes. It"
            + " hashes nothing; run 'saltmill upgrade --store' afterwards.",
        "",
        "  saltmill credentials import --csv users.csv --tenant shop \\",
        "    --id-column email --column password_hash",
        ""
      })
  int importFile(@Mixin ImportOptions options) throws IOException {
    LoadedSettings loadedSettings = properties.get();
    RowPlanner importer = options.importer(loadedSettings.settings());
    importer.saltmill().pepper().ifPresent(pepper -> pepper.keys().checkAvailable());
    CsvFile file = options.open();
    // A file that turns out to be damaged must stop the run before it has stored a part of it.
    long all;
    try (Stream<Row> rows = file.rows()) {
      all = rows.mapToLong(row -> 1).sum();
    }
    var rejected = new AtomicLong();
    long stored = 0;
    long kept = 0;
    var database = new StateDatabase(loadedSettings.database());
    try (database;
        Stream<Row> rows = file.rows()) {
      database.migrate();
      var store = new CredentialStore(database);
      Iterator<Entry> entries =
          rows.flatMap(row -> entryOf(row, importer, options, rejected).stream()).iterator();
      while (entries.hasNext()) {
        var batch = new ArrayList<Entry>();
        while (entries.hasNext() && batch.size() < BATCH_ROWS) {
          batch.add(entries.next());
        }
        long put =
            database
                .transactions()
                .run(
                    () ->
                        batch.stream()
                            .filter(
                                entry ->
                                    store.put(entry.subject(), entry.hash(), options.replace()))
                            .count());
        stored += put;
        kept += batch.size() - put;
      }
    } catch (DataAccessException | TransactionException | FlywayException e) {
      throw new CommandException(
          "cannot write to the database ("
              + database.explain(e)
              + "); "
              + DatabaseFault.of(e).map(DatabaseFault::advice).orElse("put that right")
              + ", and run again");
    }
    System.out.printf(
        "Imported %s credentials; %s subjects had one already and kept it; %s rows rejected; %s had"
            + " no hash.%n",
        stored, kept, rejected, all - stored - kept - rejected.get());
    return rejected.get() > 0 ? 1 : 0;
  }

  private static Optional<Entry> entryOf(
      Row row, RowPlanner importer, ImportOptions options, AtomicLong rejected) {
    String fault = row.fault();
    if (fault == null) {
      var columns = new HashMap<>(row.options());
      String tenant =
          requireNonNullElse(columns.remove(ImportOptions.TENANT), options.tenant()).strip();
      String name =
          row.id().startsWith("'") && FORMULA.matcher(row.id()).lookingAt()
              ? row.id().substring(1)
              : row.id();
      try {
        Optional<StoredHash> hash = importer.read(row.hash(), columns);
        if (hash.isEmpty()) {
          return Optional.empty();
        }
        var subject = new Subject(tenant, name);
        return Optional.of(
            new Entry(
                subject,
                importer.saltmill().withContext(subject.context()).planImport(hash.get()).run()));
      } catch (SaltmillException | Refusal | IllegalArgumentException e) {
        fault = e.getMessage();
      }
    }
    rejected.incrementAndGet();
    System.err.println(row.place() + " is not imported: " + fault);
    return Optional.empty();
  }
}
