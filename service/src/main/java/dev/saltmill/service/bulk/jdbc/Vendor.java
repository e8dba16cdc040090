package dev.saltmill.service.bulk.jdbc;

import static java.util.Objects.requireNonNull;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.database.DriverMessages;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/**
 * What differs between the databases that hold user tables. By itself, no driver would ever give up
 * on a silent server.
 */
enum Vendor {
  POSTGRESQL('"', "convert_to(%s::text, 'UTF8')"),
  /** MySQL too. */
  MARIADB('`', "CAST(CONVERT(%s USING utf8mb4) AS BINARY)"),
  /** Saltmill's own store, or an application's. */
  SQLITE('"', "CAST(%s AS BLOB)"),
  /** Any other, through a plug-in's driver. Standard SQL cannot turn text into bytes. */
  STANDARD('"', "%s");

  /** Lock time-outs, deadlocks and serialization failures. MariaDB's time-out has only a number. */
  private static final Set<String> CONFLICT_STATES = Set.of("55P03", "40P01", "40001", "HYT00");

  private static final int MARIADB_LOCK_TIMEOUT = 1205;

  /** The server then refuses a query that a policy would filter, through views too. */
  private static final String NO_HIDDEN_ROWS = "SET LOCAL row_security = off";

  private static final String BOUND_IDLING =
      "SET LOCAL idle_in_transaction_session_timeout = '10s'";

  private final String quote;
  private final String textAsBytes;

  Vendor(char quote, String textAsBytes) {
    this.quote = String.valueOf(quote);
    this.textAsBytes = textAsBytes;
  }

  static Vendor of(String url) {
    if (url.startsWith("jdbc:postgresql:")) {
      return POSTGRESQL;
    }
    if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
      return MARIADB;
    }
    if (url.startsWith("jdbc:sqlite:")) {
      return SQLITE;
    }
    if (url.startsWith("jdbc:")) {
      return STANDARD;
    }
    throw new CommandException(
        "--jdbc must start with jdbc:, as jdbc:postgresql://db/app does; for MongoDB, give"
            + " --mongodb");
  }

  Connection connect(Login login) throws SQLException {
    return switch (this) {
      case POSTGRESQL -> connectToPostgres(login);
      case MARIADB -> MySqlConnector.connect(login);
      case SQLITE -> openSqlite(login);
      case STANDARD -> requireNonNull(login.plugIns()).connect(login);
    };
  }

  /**
   * With stringtype=unspecified the server reads a key as whatever its column is. A named prepared
   * statement would stay on a pooler's connection, so the URL's last word is that there are none.
   */
  private static Connection connectToPostgres(Login login) throws SQLException {
    return DriverManager.getConnection(
        login.url() + (login.url().contains("?") ? "&" : "?") + "prepareThreshold=0",
        login.with(
            Map.of(
                "stringtype", "unspecified",
                "socketTimeout", "30",
                "logServerErrorDetail", "false",
                "ApplicationName", "saltmill")));
  }

  private static Connection openSqlite(Login login) throws SQLException {
    String withoutCreating = String.valueOf(SQLiteOpenMode.READWRITE.flag);
    try {
      return DriverManager.getConnection(
          login.url(),
          login.with(
              Map.of(
                  "synchronous", "FULL", "secure_delete", "true", "open_mode", withoutCreating)));
    } catch (SQLException e) {
      if (e instanceof SQLiteException
          && e.getErrorCode() != SQLiteErrorCode.SQLITE_CANTOPEN.code) {
        throw e;
      }
      throw new CommandException(
          "there is no SQLite database to open at %s (%s); check the path. No file was created."
              .formatted(
                  login.url().replaceAll("^jdbc:sqlite:|\\?.*", ""), DriverMessages.safe(e)));
    }
  }

  String quote(String identifier) {
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  /** A column as bytes, so that no collation can call two different hashes equal. */
  String bytesOf(Column column) {
    return column.isBinary() ? quote(column.name()) : textAsBytes.formatted(quote(column.name()));
  }

  /**
   * What starts a transaction that reads, and keeps it from writing. On PostgreSQL, each setting
   * ends with it.
   */
  List<String> beforeReading() {
    return switch (this) {
      case POSTGRESQL -> List.of("SET TRANSACTION READ ONLY", BOUND_IDLING, NO_HIDDEN_ROWS);
      case MARIADB -> List.of("START TRANSACTION READ ONLY");
      case SQLITE, STANDARD -> List.of();
    };
  }

  /**
   * What starts a transaction that writes. PostgreSQL's empty query refuses row-level security, and
   * its lock keeps that from being turned on. Triggers may then use other tables that have
   * policies.
   */
  List<String> beforeWriting(String quotedTable) {
    return switch (this) {
      case POSTGRESQL ->
          List.of(
              "SET LOCAL lock_timeout = '2s'",
              BOUND_IDLING,
              NO_HIDDEN_ROWS,
              "SELECT FROM " + quotedTable + " WHERE false",
              "SET LOCAL row_security TO DEFAULT");
      case MARIADB -> List.of("SET innodb_lock_wait_timeout = 2");
      case SQLITE -> List.of("PRAGMA busy_timeout = 2000");
      case STANDARD -> List.of();
    };
  }

  /** What ends a query that needs only its first rows. JDBC's own limit is set as well. */
  String limit(int rows) {
    return this == STANDARD ? "" : " LIMIT " + rows;
  }

  static boolean isConflict(SQLException e) {
    return CONFLICT_STATES.contains(String.valueOf(e.getSQLState()))
        || e.getErrorCode() == MARIADB_LOCK_TIMEOUT;
  }
}
