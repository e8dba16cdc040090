package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;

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
  String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  @Test
  void aTriggerThatRewritesTheColumnStopsTheRun() {
    createUsers(3);
    var before = snapshot();
    sql.execute(
        "CREATE FUNCTION rehash() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.password_hash ="
            + " md5(NEW.password_hash); RETURN NEW; END'",
        "CREATE TRIGGER rehash BEFORE UPDATE ON users FOR EACH ROW EXECUTE FUNCTION rehash()");

    assertThat(upgrade("--profile owasp --apply", 2).err())
        .contains("did not read back", "trigger");
    assertThat(snapshot()).isEqualTo(before);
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
