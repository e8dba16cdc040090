package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;

class MariaDbUpgradeIT extends TableUpgradeContract {
  @AutoClose private MySqlServer database;

  @Override
  Sql startDatabase(Path folder) throws IOException {
    database = MySqlServer.mariaDb(folder);
    return new Sql("jdbc:mysql://" + database.address() + "/app?permitMysqlScheme&user=root");
  }

  @Override
  String createRole(String name) {
    sql.execute(
        "CREATE USER " + name,
        "CREATE TABLE IF NOT EXISTS other (id INT)",
        "GRANT SELECT ON other TO " + name);
    return "jdbc:mysql://" + database.address() + "/app?user=" + name;
  }

  private void createUsersOn(String engine, int rows) {
    createUsers(rows);
    sql.execute("ALTER TABLE users ENGINE = " + engine);
  }

  private void addTrigger(String body) {
    sql.execute("CREATE TRIGGER meddle BEFORE UPDATE ON users FOR EACH ROW " + body);
  }

  /** Its URL. The server shows this role no trigger. */
  private String createBlindRole(String name) {
    String url = createRole(name);
    sql.execute(
        "CREATE OR REPLACE VIEW people AS SELECT id, password_hash FROM users",
        "GRANT SELECT, UPDATE ON people TO " + name);
    return url;
  }

  @Test
  void countsAreRightWhateverTheUrlSays() {
    createUsers(4);
    String url =
        sql.url()
            + "&useBulkStmts=true&REWRITEBATCHEDSTATEMENTS=true&useAffectedRows=true"
            + "&useServerPrepStmts=true&autocommit=false";
    String upgrade = "upgrade --table users --apply --journal journal " + FAST;
    assertThat(run(url, upgrade, 0).out()).startsWith("Upgraded 4 of 4");
    sql.execute("UPDATE users SET password_hash = 'changed' WHERE id = 1");

    assertThat(run(url, upgrade + "--undo", 0).out()).startsWith("Restored 3 rows. 1 entries");
  }

  @Test
  void aMyIsamTableWithAHarmlessTriggerUpgradesAndUndoes() {
    createUsersOn("MyISAM", 3);
    addTrigger("SET NEW.clear = IF(OLD.password_hash = '', '', OLD.clear)");
    var before = snapshot();

    assertThat(upgrade(FAST + "--apply --journal journal", 0).out()).startsWith("Upgraded 3 of 3");
    assertAllUpgradedAndSigningIn();
    upgrade("--undo --apply --journal journal", 0);

    assertThat(snapshot()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"MyISAM, users", "Aria, renamed", "MEMORY, app.users"})
  void aTriggerOnTheHashIsRefusedWhereNothingRollsBack(String engine, String table) {
    createUsersOn(engine, 3);
    addTrigger("SET NEW.`password_hash` = MD5(NEW.`password_hash`)");
    sql.execute(
        "CREATE OR REPLACE VIEW inner_view AS SELECT id, password_hash AS pw FROM users u",
        "CREATE OR REPLACE VIEW renamed AS SELECT id, pw AS password_hash FROM inner_view");
    var before = snapshot();

    assertThat(run(sql.url(), "upgrade --apply " + FAST + "--table " + table, 2).err())
        .contains("the trigger meddle", "cannot roll back")
        .doesNotContain("rolled back");
    assertThat(snapshot()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "InnoDB, users, rolled back",
    "InnoDB, people, still has its old hash",
    "MyISAM, people, old hash was put back"
  })
  @Tag("faults")
  void aRowThatATriggerCutIsLeftAsItWas(String engine, String table, String outcome) {
    createUsersOn(engine, 3);
    addTrigger("SET NEW.password_hash = LEFT(NEW.password_hash, 60)");
    String blind = createBlindRole(engine + "_" + table);
    var before = snapshot();

    String url = table.equals("users") ? sql.url() : blind;
    assertThat(run(url, "upgrade --apply " + FAST + "--table " + table, 2).err())
        .contains("id 0 did not read back", outcome);
    assertThat(snapshot()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "named, --journal journal, TEXT, MD5(NEW.password_hash)",
    "unnamed, '', BINARY(200), NULL",
    "raw, --journal journal, BLOB, UNHEX(SHA1(NEW.password_hash))"
  })
  @Tag("faults")
  void aHiddenTriggerCostsOneRowWhichUndoRestores(
      String role, String journal, String type, String value) {
    createUsers("BIGINT", String::valueOf, type, 3);
    sql.execute("ALTER TABLE users ENGINE = MyISAM");
    addTrigger("SET NEW.password_hash = " + value);
    String url = createBlindRole(role);
    var before = snapshot();

    String error = run(url, "upgrade --table people --apply " + FAST + journal, 2).err();

    assertThat(error).contains("id 0", "locked out").doesNotContain("rolled back");
    assertThat(snapshot().subList(1, 3)).isEqualTo(before.subList(1, 3));
    String undo = "upgrade --table people " + error.substring(error.indexOf("--undo")).strip();
    run(url, undo, 2);
    sql.execute("DROP TRIGGER meddle");
    run(url, undo, 0);
    assertThat(snapshot()).isEqualTo(before);
  }

  /** The trigger stands for a user who sets a password between the write and its reading. */
  @Test
  @Tag("faults")
  void aPasswordSetJustAfterAWriteIsNotTakenForDamage() {
    createUsersOn("MyISAM", 2);
    addTrigger(
        "IF NEW.id = 0 AND OLD.clear <> 'new' THEN SET NEW.clear = 'new', NEW.password_hash = '%s'; END IF"
            .formatted(Users.legacyHash("new")));

    assertThat(run(createBlindRole("racer"), "upgrade --table people --apply " + FAST, 0).out())
        .contains("Upgraded 1 of 2", "1 rows changed");
    assertThat(snapshot().get(0)).containsExactly("new", Users.legacyHash("new"));
  }

  @Test
  @Tag("faults")
  void anUndoThatRestoresNothingFailsUnlessNothingWasLeftToDo() {
    createUsersOn("MyISAM", 2);
    upgrade(FAST + "--apply --journal journal", 0);
    upgrade("--undo --apply --journal journal", 0);
    assertThat(upgrade("--undo --apply --journal journal", 0).out()).startsWith("Restored 0");

    sql.execute("UPDATE users SET password_hash = MD5(password_hash)");

    assertThat(upgrade("--undo --apply --journal journal", 2).err())
        .contains("nothing was restored", "trigger");
  }

  @Test
  void aServerWithoutTlsIsRefusedWhenTheUrlRequiresIt() {
    createUsers(1);

    assertThat(run(sql.url() + "&requireSSL=true", "audit --table users", 2).err())
        .contains("ssl not enabled", "TLS options");
    assertThat(run(sql.url(), "upgrade --table users " + FAST, 0).err()).contains("in the clear");
  }

  @Test
  @Tag("faults")
  void aTableThatStaysLockedIsGivenUpOn() throws SQLException {
    createUsers(3);
    try (Connection blocker = DriverManager.getConnection(sql.url())) {
      blocker.createStatement().execute("LOCK TABLES users WRITE");

      HangingDatabaseIT.assertGivesUp(upgrade("", "--apply"));
    }
  }

  @Override
  Stream<Arguments> keyTypes() {
    return Stream.of(
        Arguments.of("BIGINT UNSIGNED", (IntFunction<String>) n -> "18446744073709540000 + " + n),
        Arguments.of("BINARY(16)", (IntFunction<String>) n -> "UNHEX(MD5('" + n + "'))"),
        Arguments.of(
            "UUID",
            (IntFunction<String>)
                n -> "'" + UUID.nameUUIDFromBytes(String.valueOf(n).getBytes(UTF_8)) + "'"),
        Arguments.of(
            "VARCHAR(60)",
            (IntFunction<String>) n -> "'" + "aB\u00e9".charAt(n % 3) + n + "''@example.com'"));
  }

  @Override
  Stream<String> hashTypes() {
    return Stream.of("BINARY(200)", "TINYBLOB", "CHAR(200) CHARACTER SET utf16");
  }

  @Override
  String meddlingFunction() {
    return "CREATE FUNCTION meddle() RETURNS INT BEGIN DELETE FROM trail; RETURN 1; END";
  }

  @Override
  String quote(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }
}
