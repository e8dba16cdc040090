package dev.saltmill.service.bulk.jdbc;

import static dev.saltmill.service.bulk.Users.hashesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Swap;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** H2's strict mode refuses LIMIT and other dialects' habits. */
class StandardSqlTest {
  private static final String URL = "jdbc:h2:mem:app;MODE=STRICT;DEFAULT_LOCK_TIMEOUT=50";

  @ParameterizedTest
  @CsvSource({
    "BIGINT, X, VARCHAR_IGNORECASE(99)",
    "UUID, RANDOM_UUID(), CHAR(99)",
    "VARCHAR(9), X, VARBINARY(99)",
    "INTEGER, X, CLOB"
  })
  void pagesAndSwapsExactly(String keyType, String key, String hashType) throws SQLException {
    var plugIns = new PlugInDrivers(getClass().getClassLoader(), Path.of("plugins"));
    try (Connection application = DriverManager.getConnection(URL)) {
      application
          .createStatement()
          .execute(
              "CREATE TABLE users (id %s PRIMARY KEY, hash %s); INSERT INTO users SELECT %s, 'old' FROM SYSTEM_RANGE(1, 1100)"
                  .formatted(keyType, hashType, key));
      try (var table =
          new JdbcTable(
              new Login(URL, null, null, plugIns),
              "USERS",
              new Columns("hash", null, null, Map.of()))) {
        List<String> ids = table.rows().map(Row::id).toList();
        assertThat(ids).hasSize(1100).doesNotHaveDuplicates();
        application.setAutoCommit(false);
        application
            .createStatement()
            .execute("SELECT * FROM users WHERE id = '" + ids.get(2) + "' FOR UPDATE");

        int written =
            table.swap(
                List.of(
                    new Swap(ids.get(0), "old", "newer"),
                    new Swap(ids.get(0), "newer", "new"),
                    new Swap(ids.get(1), "OLD", "new"),
                    new Swap(ids.get(2), "old", "new")));

        assertThat(written).isEqualTo(2);
        assertThat(table.rowsInUse()).isOne();
        assertThat(hashesOf(table)).startsWith("new", "old", "old");
        assertThat(table.holds(ids.get(0), "new")).isTrue();
      }
    }
  }
}
