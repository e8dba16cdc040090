package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A token's PIN: held by custodians, and never offered again once it is refused. */
@Tag("faults")
class TokenPinIT {
  private static final String KEY = "k1-active";

  @TempDir Path folder;

  private static Reply quorum(Api api) {
    api.post("/v1/unlock", "custodian", "ann", "password", "the password of ann").ok();
    return api.post("/v1/unlock", "custodian", "bob", "password", "the password of bob");
  }

  @Test
  void custodiansUnlockATokenOnceAndAChangedPinIsTriedOnce() throws IOException {
    SoftHsm token = SoftHsm.faultyIn(folder);
    Jar jar = Keys.active(token.jar(), KEY).with("SALTMILL_PEPPER_CUSTODIANS", "custodians.json");
    Jar.Result init =
        jar.pipe(
            "the password of ann\nthe password of bob\n",
            "custodians init --threshold 2 ann bob".split(" "));
    assertThat(init.status()).as(init.err()).isZero();
    Jar locked = jar.with("SALTMILL_PEPPER_PASSWORD", "");

    try (Server server = Server.start(locked)) {
      Api api = server.api();
      unlock(server, token);
      api.setPassword("cy", "pw");

      token.begin("crash");
      api.signIn("cy", "pw").problem(503, "key_unavailable");
      Jar.await("a reconnection", () -> api.signIn("cy", "pw").status() != 503);
      assertThat(api.signIn("cy", "pw").valid()).isTrue();

      token.tool("--change-pin", "--new-pin=another-pin");
      int before = token.logins();
      token.begin("crash");
      api.signIn("cy", "pw").problem(503, "key_unavailable");
      Jar.await("the refusal", () -> server.log().contains("No more attempts to reconnect"));

      // Meanwhile the first replica has time to try again, if it is going to.
      try (Server second = Server.start(locked.with("SALTMILL_DATA_DIR", "second"))) {
        for (int i = 0; i < 3; i++) {
          assertThat(quorum(second.api()).problem(503, "key_unavailable"))
              .contains("refuses the PIN");
          api.signIn("cy", "pw").problem(503, "key_unavailable");
        }
      }
      assertThat(token.logins()).as("one for both replicas").isEqualTo(before + 1);
      assertThat(server.log()).doesNotContain(Keys.PASSWORD);
    }
  }

  private static Jar wrong(Jar jar) {
    return Keys.active(jar, KEY).with("SALTMILL_PEPPER_PASSWORD", "wrong-pin");
  }

  @Test
  void aWrongPinIsOfferedOnceThoughEveryStartHasAFreshFileSystem() throws IOException {
    SoftHsm token = SoftHsm.faultyIn(folder);
    token.addKey(KEY);

    try (Server server = Server.start(wrong(token.freshJar()))) {
      server.management().get("/actuator/health/liveness").ok();
      Reply readiness = server.management().get("/actuator/health/readiness");
      assertThat(readiness.status()).isEqualTo(503);
      assertThat(readiness.body()).contains("refuses the PIN");
      server.api().post("/v1/hash", "password", "pw").problem(503, "key_unavailable");
    }
    assertThat(wrong(token.freshJar()).run("keys", "add").err()).contains("saltmill keys login");
    try (Server corrected = Server.start(Keys.active(token.freshJar(), KEY))) {
      assertThat(corrected.log()).contains("none was offered");
      assertThat(token.logins()).isOne();

      assertThat(token.freshJar().run("keys", "login").status()).isZero();
      Jar.await(
          "readiness",
          () -> corrected.management().get("/actuator/health/readiness").status() == 200);
      assertThat(corrected.api().post("/v1/hash", "password", "pw").hash()).contains(KEY);
    }
  }

  @Test
  void aTokenThatReportsNoFailureGetsAWrongPinOnceAndNoTokenGetsItsLastTry() throws IOException {
    SoftHsm token = SoftHsm.faultyIn(folder);
    token.begin("silent");
    for (int i = 0; i < 3; i++) {
      assertThat(wrong(token.jar()).run("keys", "list").err()).contains("refuses the PIN");
    }
    token.begin("final");
    assertThat(wrong(token.jar()).run("keys", "login").err()).contains("would lock the token");
    assertThat(token.logins()).isOne();
  }

  private static void unlock(Server server, SoftHsm token) throws IOException {
    Api api = server.api();
    api.post("/v1/hash", "password", "pw").problem(503, "pepper_locked");
    token.begin("gone");
    assertThat(quorum(api).problem(503, "key_unavailable")).contains("that the token is there");
    token.end("gone");
    assertThat(quorum(api).problem(503, "key_unavailable")).contains("not in the keystore");
    Jar.await(
        "the failed connections to end",
        () -> server.running().process().children().findAny().isEmpty());
    token.addKey(KEY);
    assertThat(quorum(api).body()).contains("\"unlocked\":true");
  }

  @Test
  void theTokensProcessHasNoSecretInSightAndEndsWithAKilledServer() throws IOException {
    SoftHsm token = SoftHsm.in(folder);
    token.addKey(KEY);
    Path process;
    try (Server server = Server.start(Keys.active(token.jar(), KEY))) {
      ProcessHandle child = server.running().process().children().findAny().orElseThrow();
      process = Path.of("/proc/" + child.pid());
      assertThat(Jar.read(process.resolve("environ")) + Jar.read(process.resolve("cmdline")))
          .contains("SOFTHSM2_CONF")
          .doesNotContain(Keys.PASSWORD, Server.KEY);

      // A service manager sends SIGTERM to both, and the server has requests to finish.
      child.destroy();
      for (int i = 0; i < 20; i++) {
        assertThat(server.api().post("/v1/hash", "password", "pw").hash()).contains(KEY);
      }
    }
    // A container's first process may not reap it, so it counts as ended once it has no program.
    Jar.await("its end", () -> !process.resolve("exe").toFile().exists());
  }
}
