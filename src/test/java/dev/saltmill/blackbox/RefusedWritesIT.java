package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A PostgreSQL that takes some writes and refuses others. */
@Tag("faults")
class RefusedWritesIT {
  @AutoClose private static Postgres postgres;
  @AutoClose private static Server server;
  private static Sql sql;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    postgres = Postgres.start(folder);
    sql = postgres.createDatabase("western", "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    Jar jar = Jar.in(folder).cheap().with("SPRING_DATASOURCE_URL", sql.url());
    server = Server.start(jar, StoreContract.SETTINGS);
  }

  @Test
  void textThatItCannotStoreIsNoOutage() {
    Api api = server.api();
    Outage.awaitEnd(server);

    assertThat(api.signIn("\u6625", "pw").problem(400, "bad_request")).contains("UTF8");
    api.importHash("locked", "!\0PostgreSQL has no NUL");

    api.setPassword("zo\u00eb", "pw");
  }

  @Test
  void commitsThatFailWhileTheDatabaseSeemsWellGrantNoMoreGuesses() {
    sql.execute(
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
        """
        CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON saltmill_throttles INITIALLY DEFERRED
          FOR EACH ROW WHEN (NEW.subject <> '') EXECUTE FUNCTION fail()
        """);

    for (int guess = 0; guess < 12; guess++) {
      Outage.awaitEnd(server);
      assertThat(Outage.guess(server.api(), "guessed").status()).isEqualTo(guess < 5 ? 200 : 429);
    }

    sql.execute("DROP FUNCTION fail CASCADE");
    Jar.await("the count", () -> !sql.query("SELECT 1 FROM saltmill_throttles").isEmpty());
    assertThat(sql.value("SELECT MAX(failures) FROM saltmill_throttles")).isEqualTo("5");
  }
}
