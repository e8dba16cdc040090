package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresUpgradeIT extends TableUpgradeContract {
  @AutoClose private Postgres postgres;

  @Override
  Sql startDatabase(Path folder) throws IOException {
    postgres = Postgres.start(folder);
    return postgres.sql();
  }

  @Override
  Stream<Arguments> keyTypes() {
    return Stream.of(
        Arguments.of("UUID", (IntFunction<String>) n -> "md5('" + n + "')::uuid"),
        Arguments.of(
            "TEXT",
            (IntFunction<String>) n -> "'" + "aB\u00e9".charAt(n % 3) + n + "''@example.com'"));
  }

  @Override
  Stream<String> hashTypes() {
    return Stream.of("CHAR(200)", "BYTEA");
  }

  @Override
  String meddlingFunction() {
    return "CREATE FUNCTION meddle() RETURNS int LANGUAGE sql AS 'DELETE FROM trail; SELECT 1'";
  }

  @Override
  String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  @Override
  String createRole(String name) {
    sql.execute("CREATE ROLE %s LOGIN PASSWORD 'role-secret'".formatted(name));
    return sql.url() + "&user=" + name + "&password=role-secret";
  }

  /** The trigger spares the batch's first and last rows. */
  @ParameterizedTest
  @ValueSource(strings = {"NEW.password_hash = md5(NEW.password_hash)", "RETURN NULL"})
  void aTriggerThatRewritesOrSwallowsOneWriteStopsTheRun(String action) {
    createUsers(3);
    var before = snapshot();
    sql.execute(
        "CREATE OR REPLACE FUNCTION rewrite() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN %s; RETURN NEW; END'"
            .formatted(action),
        "CREATE TRIGGER meddle BEFORE UPDATE ON users FOR EACH ROW WHEN (NEW.id = 1)"
            + " EXECUTE FUNCTION rewrite()");

    assertThat(upgrade(FAST + "--apply", 2).err())
        .contains("id 1 did not read back", "rolled back", "trigger");
    assertThat(snapshot()).isEqualTo(before);
  }

  @Test
  void rowLevelSecurityStopsEveryCommand() {
    createUsers(6);
    String url = createRole("tenant");
    sql.execute("GRANT SELECT, UPDATE ON users TO tenant");
    run(url, "upgrade --table users --apply --journal journal " + FAST, 0);
    var before = snapshot();
    sql.execute(
        "ALTER TABLE users ENABLE ROW LEVEL SECURITY", "CREATE POLICY few ON users USING (id < 2)");

    for (String command :
        List.of(
            "audit",
            "upgrade --apply --profile owasp",
            "upgrade --undo --apply --journal journal")) {
      assertThat(run(url, command + " --table users", 2).err()).contains("BYPASSRLS");
    }

    assertThat(snapshot()).isEqualTo(before);
    sql.execute("ALTER ROLE tenant BYPASSRLS");
    assertThat(run(url, "upgrade --table users --undo --apply --journal journal", 0).out())
        .startsWith("Restored 6 rows");
  }

  @Test
  @Tag("faults")
  void rowLevelSecurityIsFoundUnderAViewOverPartitionsOnceItIsForced() {
    String url = createRole("keeper");
    sql.execute(
        "CREATE SCHEMA kept AUTHORIZATION keeper",
        "SET ROLE keeper",
        "SET search_path = kept",
        "CREATE TABLE parted (id INT PRIMARY KEY, password_hash TEXT) PARTITION BY RANGE (id)",
        "CREATE TABLE part PARTITION OF parted DEFAULT",
        "INSERT INTO parted VALUES (1, '%s')".formatted(Users.legacyHash("x")),
        "CREATE VIEW people AS SELECT * FROM parted",
        "ALTER TABLE parted ENABLE ROW LEVEL SECURITY");
    assertThat(run(url, "upgrade --table kept.people " + FAST, 0).out()).contains("1 of 1");

    sql.execute("ALTER TABLE kept.parted FORCE ROW LEVEL SECURITY");

    assertThat(run(url, "audit --table kept.parted", 2).err()).contains("BYPASSRLS");
    // A view has its owner's rights, even for a superuser.
    assertThat(run(sql.url(), "audit --table kept.people", 2).err()).contains("BYPASSRLS");
  }

  @Test
  @Tag("faults")
  void rowLevelSecurityThatIsTurnedOnDuringTheRunStopsIt() {
    createUsers(ROWS);
    String url = createRole("late");
    sql.execute("GRANT SELECT, UPDATE ON users TO late");
    Jar.Running run =
        jar.start(
            "",
            ("upgrade --table users --column password_hash --apply " + SLOW + "--jdbc " + url)
                .split(" ", 0));
    Jar.await("the first writes", () -> upgraded() > 0);

    sql.execute("ALTER TABLE users ENABLE ROW LEVEL SECURITY");

    Jar.Result result = run.await();
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("cannot write to", "BYPASSRLS");
  }

  @Test
  @Tag("faults")
  void aTriggerMayWriteToAnotherTableThatHasAPolicy() {
    createUsers(2);
    String url = createRole("logged");
    sql.execute(
        "CREATE TABLE history (id BIGINT)",
        "ALTER TABLE history ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY append ON history FOR INSERT WITH CHECK (true)",
        "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS"
            + " 'BEGIN INSERT INTO history VALUES (NEW.id); RETURN NEW; END'",
        "CREATE TRIGGER note AFTER UPDATE ON users FOR EACH ROW EXECUTE FUNCTION note()",
        "GRANT SELECT, INSERT, UPDATE ON users, history TO logged");

    run(url, "upgrade --table users --apply " + FAST, 0);

    assertThat(sql.value("SELECT COUNT(*) FROM history")).isEqualTo("2");
  }

  @Test
  @Tag("faults")
  void runsThroughPgBouncerLeaveNothingOnItsConnection() throws IOException {
    createUsers(12);
    var before = snapshot();
    createRole("pooled");
    sql.execute("GRANT SELECT, UPDATE ON users TO pooled");
    try (var pool = new PgBouncer(jar.folder(), sql, "pooled", "role-secret")) {
      var neighbour = new Sql(pool.url() + "&prepareThreshold=0");
      String state =
          "SELECT name, setting FROM pg_settings UNION SELECT name, '' FROM pg_prepared_statements"
              + " UNION SELECT 'process', pg_backend_pid()::text ORDER BY 1";
      var untouched = neighbour.query(state);
      String upgrade = "upgrade --table users --apply --journal journal " + FAST;

      for (String url : List.of(pool.url(), pool.url() + "&prepareThreshold=1")) {
        assertThat(run(url, upgrade, 0).out()).startsWith("Upgraded 12 of 12");
        assertThat(run(url, upgrade + "--undo", 0).out()).startsWith("Restored 12 rows");
      }
      sql.execute("ALTER TABLE users ENABLE ROW LEVEL SECURITY");
      assertThat(run(pool.url(), upgrade, 2).err()).contains("BYPASSRLS");

      assertThat(snapshot()).isEqualTo(before);
      assertThat(neighbour.query(state)).isEqualTo(untouched);
    }
  }

  @Test
  void aFailedWriteShowsNoHash() {
    createUsers(3);
    sql.execute("ALTER TABLE users ADD CONSTRAINT only_md5 CHECK (password_hash LIKE 'md5%')");

    assertThat(upgrade("--profile owasp --apply", 2).err())
        .contains("only_md5")
        .doesNotContain("$");
  }

  /** PostgreSQL's SASLprep is not quite the RFC's, so it is asked itself. */
  @Test
  void scramHashesOfAwkwardPasswordsVerify() {
    sql.execute("CREATE ROLE awkward");
    for (String password :
        List.of(
            "a\u200bb\u00a0c",
            "\u00ad",
            "e\u0301\u0340",
            "\u05d0\ufb01",
            "\u05d0\u00b2\u05d1",
            "\u05d0\u00b2",
            "\u05d0\u2122\u05d1",
            "\u1d2c\ufb01",
            "\ufb01\u0007",
            "\u2168\ue000",
            "\ud87e\udc68")) {
      sql.execute(
          "SET password_encryption = 'scram-sha-256'",
          "ALTER ROLE awkward PASSWORD '" + password + "'");
      Users.assertSignIn(
          api,
          Map.of(
              password, sql.value("SELECT rolpassword FROM pg_authid WHERE rolname = 'awkward'")));
    }
  }
}
