package dev.saltmill.service.bulk.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Swap;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTableTest {
  @TempDir private Path folder;

  private static JdbcTable open(String url) {
    return new JdbcTable(
        new Login(url, null, null), "users", new Columns("hash", null, null, Map.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"@/typo.db", "file:@/typo.db?cache=private", "@/no/typo.db"})
  void aMistypedPathCreatesNoFile(String path) {
    assertThatThrownBy(() -> open("jdbc:sqlite:" + path.replace("@", folder.toString())))
        .hasMessageContainingAll("no SQLite database", "typo.db", "No file was created");

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFileThatIsThereIsWritten() throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("app.db");
    try (Connection connection = DriverManager.getConnection(url)) {
      connection
          .createStatement()
          .executeUpdate(
              "CREATE TABLE users (id INTEGER PRIMARY KEY, hash TEXT);"
                  + " INSERT INTO users VALUES (1, 'old'), (2, 'changed')");
    }

    try (JdbcTable table = open(url)) {
      List<Swap> swaps = List.of(new Swap("1", "old", "new"), new Swap("2", "old", "new"));

      assertThat(table.swap(swaps)).isOne();
      assertThat(table.rows().map(Row::hash)).containsExactly("new", "changed");
    }
  }
}
