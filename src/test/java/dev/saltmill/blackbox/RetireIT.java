package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A key that a hash still needs is never lost by one command. */
class RetireIT {
  @TempDir Path folder;

  private static String refusal(Jar jar, String command) {
    Jar.Result result = jar.run(command.split(" "));
    assertThat(result.status()).as(result.out()).isEqualTo(2);
    return result.err();
  }

  private static Jar.Result done(Jar jar, String command) {
    Jar.Result result = jar.run(command.split(" "));
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  @Test
  void aRetiredKeyIsMissedAndComesBack() throws IOException {
    Jar keys = Keys.in(Jar.in(folder).cheap(), "pepper.p12");
    String old = Keys.add(keys);
    try (Server server = Server.start(Keys.active(keys, old))) {
      server.api().setPassword("ann", "pw");
    }
    Jar jar = Keys.active(keys, Keys.add(keys));
    String retire = "keys retire " + old + " --apply";
    assertThat(refusal(jar, retire)).contains("under " + old + ", 1 in all", "upgrade --store");

    assertThat(done(jar.with("SALTMILL_DATA_DIR", "typo"), retire).err())
        .contains("there is no database at");
    assertThat(folder.resolve("typo")).doesNotExist();
    try (Server server = Server.start(jar)) {
      Jar.await("the count", () -> server.log().contains("pepper keys: {" + old + "=1}"));
      assertThat(server.management().get("/actuator/health/readiness").ok().toString())
          .contains("\"credentialsWithoutKey\":{\"" + old + "\":1}");
      assertThat(server.management().get("/actuator/prometheus").body())
          .contains("saltmill_credentials_without_key 1");
      server.api().signIn("ann", "pw").problem(503, "unknown_key");
    }
    assertThat(refusal(jar, "keys destroy " + old + " --apply --no-store")).contains("1 in all");

    done(jar, "keys restore " + old);
    assertThat(done(jar, "upgrade --store --apply").out()).contains("Upgraded 1 of 1");
    Files.writeString(Files.createDirectory(folder.resolve("bad")).resolve("saltmill.db"), "junk");
    assertThat(refusal(jar.with("SALTMILL_DATA_DIR", "bad"), retire)).contains("cannot count");
    done(jar, retire);
    done(jar, "keys destroy " + old + " --apply");
    assertThat(refusal(jar, "keys restore " + old)).contains("the retired ones are []");
  }

  @Test
  @Tag("faults")
  void aTokensKeyComesBackUntilItIsDestroyed() throws IOException {
    SoftHsm token = SoftHsm.in(folder);
    token.addKey("k1-aaaaa");
    token.addKey("k2-bbbbb");
    String hash = Keys.active(token.jar(), "k1-aaaaa").pipe("pw", "hash").out().strip();
    Jar jar = Keys.active(token.jar(), "k2-bbbbb");

    assertThat(refusal(jar, "keys destroy k1-aaaaa --apply")).contains("no such retired key");
    done(jar, "keys retire k1-aaaaa --apply");
    assertThat(jar.pipe("pw", "verify", hash).err()).contains("k1-aaaaa, which is not here");
    done(jar, "keys restore k1-aaaaa");
    assertThat(jar.pipe("pw", "verify", hash).out()).startsWith("valid");

    done(jar, "keys retire k1-aaaaa --apply");
    assertThat(refusal(jar, "keys destroy k1-aaaaa --apply")).contains("add --no-store");
    assertThat(done(jar, "keys list --retired").out().lines()).containsExactly("k1-aaaaa");
    done(jar, "keys destroy k1-aaaaa --apply --no-store");
    assertThat(token.tool("--list-objects")).contains("k2-bbbbb").doesNotContain("k1-aaaaa");
  }

  @Test
  @Tag("faults")
  void postgresIsCountedOrNothingIsRetired() throws IOException {
    Jar keys = Keys.in(Jar.in(folder).cheap(), "pepper.p12");
    String old = Keys.add(keys);
    String retire = "keys retire " + old + " --apply";
    Jar jar = Keys.active(keys, Keys.add(keys));
    try (Postgres postgres = Postgres.start(folder)) {
      Sql sql = postgres.sql();
      jar = jar.with("SPRING_DATASOURCE_URL", sql.url());
      assertThat(refusal(jar, retire)).contains("cannot count", "does not exist");
      try (Server server = Server.start(Keys.active(jar, old))) {
        server.api().setPassword("ann", "pw");
      }
      assertThat(refusal(jar, retire)).contains("1 in all");

      sql.execute(
          "CREATE ROLE blind LOGIN PASSWORD 'blind-secret'",
          "GRANT SELECT ON saltmill_credentials TO blind",
          "ALTER TABLE saltmill_credentials ENABLE ROW LEVEL SECURITY");
      String asBlind = sql.url().replaceFirst("\\?.*", "?user=blind&password=blind-secret");
      assertThat(refusal(jar.with("SPRING_DATASOURCE_URL", asBlind), retire))
          .contains("row-level security");
      done(jar, "upgrade --store --apply");
      done(jar, "keys retire " + old);
    }
    assertThat(refusal(jar, retire)).contains("cannot count");
  }
}
