package dev.saltmill.service.pepper;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.database.DriverMessages;
import dev.saltmill.service.database.SqliteLibrary;
import dev.saltmill.service.settings.DatabaseSettings;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * Counts the stored credentials under each pepper key. It has a connection of its own, since it
 * reads the whole table, which takes longer than a request may. It creates nothing.
 */
record KeyUsage(DatabaseSettings database) {
  /** By the text alone, so that a row which this version cannot parse still counts. */
  private static final String COUNT =
      """
      SELECT substr(rest, 1, POSITION(rest, ',') - 1), count(*)
      FROM (
        SELECT replace(substr(hash, POSITION(hash, 'MARK') + length('MARK')), '$', ',') || ','
          AS rest
        FROM saltmill_credentials WHERE POSITION(hash, 'MARK') > 0
      ) AS peppered
      GROUP BY 1
      """
          .replace("MARK", "$pepper,a=gcm,k=");

  private static final String SQLITE_OPEN_WITHOUT_CREATING = "2";

  /** Whether the settings name a SQLite file that is known not to exist. */
  boolean isAbsent() {
    Path file = database.sqliteFile();
    return file != null && Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
  }

  Map<String, Long> count() {
    boolean sqlite = database.sqliteFile() != null;
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      if (!sqlite) {
        // A policy that would hide rows then fails the query. LOCAL suits a connection pooler.
        connection.setAutoCommit(false);
        statement.execute("SET LOCAL row_security = off");
      }
      var counts = new HashMap<String, Long>();
      try (ResultSet rows =
          statement.executeQuery(COUNT.replace("POSITION", sqlite ? "instr" : "strpos"))) {
        while (rows.next()) {
          counts.put(rows.getString(1), rows.getLong(2));
        }
      }
      return counts;
    } catch (SQLException e) {
      throw new CommandException(
          "cannot count the stored credentials (%s: %s); set SALTMILL_DATA_DIR or SPRING_DATASOURCE_URL, _USERNAME and _PASSWORD as the servers have them"
              .formatted(database, DriverMessages.safe(e)));
    }
  }

  private Connection connect() throws SQLException {
    var properties = new Properties();
    Path file = database.sqliteFile();
    if (file == null) {
      properties.putAll(
          Map.of("loginTimeout", "10", "socketTimeout", "600", "ApplicationName", "saltmill-keys"));
      Optional.ofNullable(database.username()).ifPresent(it -> properties.put("user", it));
      Optional.ofNullable(database.password()).ifPresent(it -> properties.put("password", it));
    } else {
      SqliteLibrary.load(file);
      properties.put("open_mode", SQLITE_OPEN_WITHOUT_CREATING);
    }
    return DriverManager.getConnection(database.url(), properties);
  }
}
