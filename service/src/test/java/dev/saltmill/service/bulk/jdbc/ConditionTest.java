package dev.saltmill.service.bulk.jdbc;

import static dev.saltmill.service.bulk.Users.hashesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.bulk.Users;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Swap;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        " ",
        "1 = 1; DROP TABLE users",
        "1 = 1) OR (1 = 1",
        "(1 = 1",
        "kind = 'local",
        "kind = 'a\\'",
        "1 = 1 -- all",
        "1 = 1 /* all */",
        "1 = 1 # all",
        "kind = $$a$$",
        "kind = ?",
        "id IN (SELECT id FROM OLD TABLE (DELETE FROM users))"
      })
  void anythingButOneReadingConditionIsRefused(String text) {
    assertThatThrownBy(() -> Condition.parse(text)).hasMessageStartingWith("--where");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"hash LIKE '$2_$%'", "a = 'it''s (-- ?' OR \"delete\" = 1", "deleted_at IS NULL"})
  void quotedTextMayHoldAnything(String text) {
    assertThat(Condition.parse(text).narrow("id = ?")).isEqualTo("id = ? AND (" + text + ")");
  }

  @Test
  void aRowThatLeavesTheConditionIsNotWritten(@TempDir Path folder) {
    try (LiveTable whole = Users.table(folder, "old", "old", "old")) {
      Users.sql(folder, "ALTER TABLE users ADD kind TEXT DEFAULT 'local'");
      try (var part =
          new JdbcTable(
              new Login("jdbc:sqlite:" + folder.resolve("users.db"), null, null),
              "users",
              new Columns("hash", null, null, Map.of()),
              "id < 0 OR kind = 'local' AND id < 3 AND hash LIKE 'ol%'")) {
        assertThat(part.rows().map(Row::id)).containsExactly("1", "2");
        Users.sql(folder, "UPDATE users SET kind = 'ldap' WHERE id = 2");

        assertThat(
                part.swap(Stream.of("1", "2", "3").map(id -> new Swap(id, "old", "new")).toList()))
            .isOne();
        assertThat(part.holds("2", "old")).isFalse();
      }
      assertThat(hashesOf(whole)).containsExactly("new", "old", "old");
    }
  }
}
