package dev.saltmill.service.database;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.saltmill.service.files.PrivateFiles;
import dev.saltmill.service.settings.DatabaseSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Connections and schema. Every wait has a bound, and a commit is durable when it returns. */
public final class StateDatabase implements AutoCloseable {
  private final DatabaseSettings settings;
  private final HikariDataSource pool;
  private final JdbcClient jdbc;
  private final TransactionTemplate transactions;

  /** Connects only when first used. */
  public StateDatabase(DatabaseSettings settings) {
    this.settings = settings;
    this.pool = new HikariDataSource();
    pool.setPoolName("saltmill");
    pool.setJdbcUrl(settings.url());
    pool.setUsername(settings.username());
    pool.setPassword(settings.password());
    // SQLite has one writer at a time, so more connections would only wait on each other.
    pool.setMaximumPoolSize(isSqlite() ? 1 : 8);
    pool.setInitializationFailTimeout(-1);
    pool.setConnectionTimeout(1000);
    pool.setValidationTimeout(500);
    pool.setDataSourceProperties(driverProperties());
    // The rules for locking rely on each statement seeing the latest commit.
    pool.setTransactionIsolation(isSqlite() ? null : "TRANSACTION_READ_COMMITTED");
    // The server must give up when we do, and free the locks of a replica that froze.
    pool.setConnectionInitSql(
        isSqlite()
            ? null
            : "SET statement_timeout = 1500; SET idle_in_transaction_session_timeout = 5000");
    this.jdbc = JdbcClient.create(pool);
    this.transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
  }

  private Properties driverProperties() {
    var properties = new Properties();
    properties.putAll(
        isSqlite()
            ? Map.of(
                "journal_mode",
                "WAL",
                "synchronous",
                "FULL",
                "transaction_mode",
                "IMMEDIATE",
                "busy_timeout",
                "2000",
                "secure_delete",
                "true")
            : Map.of(
                "connectTimeout",
                "2",
                "socketTimeout",
                "2",
                "logServerErrorDetail",
                "false",
                "ApplicationName",
                "saltmill"));
    return properties;
  }

  /** Creates the tables, or brings them up to date. */
  public void migrate() {
    Path file = settings.sqliteFile();
    try {
      if (file != null && !Files.exists(file)) {
        PrivateFiles.createFolder(requireNonNull(file.getParent()));
        PrivateFiles.open(file).close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Flyway opens its own connections: a migration may take longer than a request's time-outs.
    Flyway.configure()
        .dataSource(settings.url(), settings.username(), settings.password())
        .jdbcProperties(isSqlite() ? Map.of() : Map.of("loginTimeout", "3"))
        .table("saltmill_schema_history")
        // The database may already hold an application's tables.
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }

  public JdbcClient jdbc() {
    return jdbc;
  }

  public <T> T inTransaction(Supplier<T> work) {
    return requireNonNull(transactions.execute(status -> work.get()));
  }

  /**
   * Until the transaction ends, keeps out every other one that locks the same name, on any replica.
   */
  public void lock(int kind, String name) {
    // An SQLite transaction has the whole database already.
    if (!isSqlite()) {
      jdbc.sql("SELECT pg_advisory_xact_lock(?, ?)")
          .params(kind, name.hashCode())
          .query()
          .singleRow();
    }
  }

  int connections() {
    return pool.getMaximumPoolSize();
  }

  /** Whether a failure is of the kind that passes, unlike a wrong password or a damaged schema. */
  static boolean isOutage(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      // Connection failures, lack of resources, and a server that is starting or stopping.
      if (cause instanceof SQLException e
          && String.valueOf(e.getSQLState()).matches("(08|53|57).*")
          && !"08004".equals(e.getSQLState())) {
        return true;
      }
    }
    return false;
  }

  /** A failure in one line that is safe to show. */
  public String explain(Throwable failure) {
    return settings
        + ": "
        + DriverMessages.safe(NestedExceptionUtils.getMostSpecificCause(failure));
  }

  private boolean isSqlite() {
    return settings.sqliteFile() != null;
  }

  @Override
  public void close() {
    pool.close();
  }
}
