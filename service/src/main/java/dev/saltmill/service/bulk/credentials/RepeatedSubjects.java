package dev.saltmill.service.bulk.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Finds the rows that give one subject different hashes. They are sorted in a temporary SQLite
 * database, which needs little memory, holds only fingerprints of hashes, and is gone when it
 * closes.
 */
final class RepeatedSubjects {
  private static final String CONFLICTS =
      """
      SELECT first_place, place FROM (
        SELECT place, hash,
          first_value(place) OVER same AS first_place, first_value(hash) OVER same AS first_hash
        FROM seen WINDOW same AS (PARTITION BY subject ORDER BY rowid))
      WHERE hash <> first_hash
      """;

  private RepeatedSubjects() {}

  /** Reports the place of a subject's first row with that of each later row that differs. */
  static void find(
      Iterator<Row> rows, Function<Row, String> subjects, BiConsumer<String, String> report) {
    try (Connection scratch = DriverManager.getConnection("jdbc:sqlite:");
        Statement statement = scratch.createStatement()) {
      scratch.setAutoCommit(false);
      statement.execute("CREATE TABLE seen (subject TEXT, hash TEXT, place TEXT)");
      try (PreparedStatement insert =
          scratch.prepareStatement("INSERT INTO seen VALUES (?, ?, ?)")) {
        while (rows.hasNext()) {
          Row row = rows.next();
          insert.setString(1, subjects.apply(row));
          insert.setString(2, fingerprint(row));
          insert.setString(3, row.place());
          insert.executeUpdate();
        }
      }
      try (ResultSet conflicts = statement.executeQuery(CONFLICTS)) {
        while (conflicts.next()) {
          report.accept(conflicts.getString(1), conflicts.getString(2));
        }
      }
    } catch (SQLException e) {
      throw new CommandException(
          "cannot look for repeated subjects ("
              + e.getMessage()
              + "); set SQLITE_TMPDIR to a folder that has room, and run again");
    }
  }

  /** A salt or a cost in another column is part of the hash. */
  private static String fingerprint(Row row) {
    var options = new TreeMap<>(row.options());
    options.remove(CredentialImport.TENANT);
    return UUID.nameUUIDFromBytes((row.hash().trim() + options).getBytes(UTF_8)).toString();
  }
}
