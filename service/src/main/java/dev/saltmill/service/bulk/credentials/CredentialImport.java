package dev.saltmill.service.bulk.credentials;

import dev.saltmill.Saltmill;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.bulk.Terminal;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.csv.FormulaGuard;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.database.DatabaseFault;
import dev.saltmill.service.database.StateDatabase;
import dev.saltmill.service.settings.DatabaseSettings;
import dev.saltmill.service.signin.credentials.CredentialStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.flywaydb.core.api.FlywayException;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Stores the hashes of any source as credentials. It hashes nothing. */
public final class CredentialImport {
  /** The column that export writes; a row carries its value among its options. */
  public static final String TENANT = "tenant";

  private static final int BATCH_ROWS = 500;

  /**
   * What was asked for.
   *
   * @param tenant that of the rows that name none
   * @param replace whether a subject that has a credential loses it
   */
  public record Request(String tenant, boolean replace) {}

  /**
   * What became of the rows.
   *
   * @param kept rows whose subjects had a credential, and kept it
   * @param empty rows that had no hash
   */
  public record Totals(long stored, long kept, long rejected, long empty) {}

  private record Entry(Subject subject, String hash) {}

  private final RowPlanner planner;
  private final Request request;
  private final Terminal terminal;

  /** Stops at once if the pepper's keys are out of reach, which would reject every row. */
  public CredentialImport(RowPlanner planner, Request request, Terminal terminal) {
    planner.saltmill().pepper().ifPresent(pepper -> pepper.keys().checkAvailable());
    this.planner = planner;
    this.request = request;
    this.terminal = terminal;
  }

  public Totals run(RowSource source, DatabaseSettings target) {
    // A file that turns out to be damaged must stop the run before it has stored a part of it.
    long all;
    try (Stream<Row> rows = source.rows()) {
      all = rows.mapToLong(row -> 1).sum();
    }
    boolean csv = source instanceof CsvFile file && !file.isCopyText();
    // Only CSV, which export writes, has apostrophes that are no part of a subject.
    UnaryOperator<String> subjects = csv ? FormulaGuard::remove : id -> id;
    RepeatedSubjects.in(source, all, row -> tenantOf(row) + "/" + subjects.apply(row.id()))
        .find(csv ? this::warnOfRepeat : CredentialImport::stopAtRepeat);
    var rejected = new AtomicLong();
    long stored = 0;
    long kept = 0;
    var database = new StateDatabase(target);
    try (database;
        Stream<Row> rows = source.rows()) {
      database.migrate();
      Iterator<Entry> entries =
          rows.flatMap(row -> entryOf(row, subjects, rejected).stream()).iterator();
      while (entries.hasNext()) {
        List<Entry> batch = nextBatch(entries);
        long put = store(batch, database);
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
    return new Totals(stored, kept, rejected.get(), all - stored - kept - rejected.get());
  }

  private String tenantOf(Row row) {
    return row.options().getOrDefault(TENANT, request.tenant()).strip();
  }

  /** Scripts rely on the order of a CSV file's rows to settle this. */
  private void warnOfRepeat(String first, String later) {
    terminal.warn(
        "%s and %s give one subject different hashes; the %s that can be imported counts."
            .formatted(first, later, request.replace() ? "last" : "first"));
  }

  private static void stopAtRepeat(String first, String later) {
    throw new CommandException(
        first
            + " and "
            + later
            + " give one subject different hashes; remove one of them, or choose an --id-column"
            + " that tells them apart. Nothing was written.");
  }

  private static List<Entry> nextBatch(Iterator<Entry> entries) {
    var batch = new ArrayList<Entry>();
    while (entries.hasNext() && batch.size() < BATCH_ROWS) {
      batch.add(entries.next());
    }
    return batch;
  }

  /** Returns how many entries were stored. */
  private long store(List<Entry> batch, StateDatabase database) {
    var store = new CredentialStore(database);
    Predicate<Entry> put = entry -> store.put(entry.subject(), entry.hash(), request.replace());
    return database.transactions().run(() -> batch.stream().filter(put).count());
  }

  private Optional<Entry> entryOf(Row row, UnaryOperator<String> subjects, AtomicLong rejected) {
    String fault = row.fault();
    if (fault == null) {
      try {
        return read(row, subjects.apply(row.id()));
      } catch (SaltmillException | Refusal | IllegalArgumentException e) {
        fault = e.getMessage();
      }
    }
    rejected.incrementAndGet();
    terminal.warn(row.place() + " is not imported: " + fault);
    return Optional.empty();
  }

  /** Nothing if the row has no hash. */
  private Optional<Entry> read(Row row, String id) {
    var options = new HashMap<>(row.options());
    options.remove(TENANT);
    return planner
        .read(row.hash(), options)
        .map(
            hash -> {
              var subject = new Subject(tenantOf(row), id);
              Saltmill account = planner.saltmill().withContext(subject.context());
              return new Entry(subject, account.planImport(hash).run());
            });
  }
}
