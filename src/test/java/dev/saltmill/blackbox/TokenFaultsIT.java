package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One server, whose token fails in one way after another. It is never restarted. */
@Tag("faults")
class TokenFaultsIT {
  private static final String OLD_KEY = "k1-old";
  private static final String KEY = "k2-active";

  @TempDir static Path folder;
  @AutoClose static Server server;
  private static SoftHsm token;
  private static Api api;
  private static String hash;
  private static String bare;
  private static String underOldKey;

  @BeforeAll
  static void start() throws IOException {
    token = SoftHsm.faultyIn(folder);
    token.addKey(OLD_KEY);
    token.addKey(KEY);
    bare = Jar.in(folder).cheap().pipe("pw", "hash").out().strip();
    underOldKey = Keys.active(token.jar(), OLD_KEY).pipe("pw", "hash").out().strip();
    server =
        Server.start(
            Keys.active(token.jar(), KEY)
                .with("SALTMILL_WORKERS", "2")
                .with("SALTMILL_MAX_WAIT", "20s")
                .with("SALTMILL_THROTTLE_FREE_FAILURES", "2")
                .with("SALTMILL_THROTTLE_FIRST_WAIT", "10m"));
    api = server.api();
    hash = api.post("/v1/hash", "password", "pw", "context", "7").hash();
    api.setPassword("ann", "pw");
  }

  private static Reply verify(String password, String context) {
    return api.post("/v1/verify", "password", password, "hash", hash, "context", context);
  }

  private static void awaitReachable(boolean reachable) {
    Jar.await(
        "reachable to be " + reachable,
        () ->
            server
                    .management()
                    .get("/actuator/health/readiness")
                    .ok()
                    .at("/components/pepper/details/reachable")
                    .booleanValue()
                == reachable);
  }

  private static void awaitLog(String text) {
    Jar.await(text, () -> server.log().contains(text));
  }

  private static void assertRefusedAndNeverWrong() {
    for (int i = 0; i < 4; i++) {
      api.signIn("ann", "pw").problem(503, "key_unavailable");
      verify("pw", "7").problem(503, "key_unavailable");
      verify("wrong", "7").problem(503, "key_unavailable");
    }
    api.signIn("nobody", "pw").problem(503, "key_unavailable");
    api.call("PUT", "/v1/credentials/ann", Api.fields("password", "refused"))
        .join()
        .problem(503, "key_unavailable");
    assertThat(api.verify("pw", bare).body()).isEqualTo("{\"valid\":true}");
    assertThat(api.verify("wrong", bare).valid()).isFalse();
  }

  @AfterEach
  void everythingComesBackAndNobodyIsThrottled() {
    Jar.await("the token", () -> verify("pw", "7").status() != 503);
    assertThat(verify("pw", "7").valid()).isTrue();
    assertThat(verify("wrong", "7").valid()).isFalse();
    verify("pw", "8").problem(422, "pepper_mismatch");
    assertThat(api.signIn("ann", "pw").valid()).isTrue();
    assertThat(server.management().get("/actuator/prometheus").body())
        .contains("saltmill_pepper_unavailable 0");
    assertThat(server.running().process().children()).hasSize(1);
    assertThat(server.log()).doesNotContain(Keys.PASSWORD, "\tat ");
  }

  /** The JDK reports CKR_GENERAL_ERROR as a failed tag. */
  @ParameterizedTest
  @ValueSource(strings = {"gone", "general"})
  void aTokenThatFailsIsNoVerdict(String fault) throws IOException {
    token.begin(fault);
    assertRefusedAndNeverWrong();
    awaitReachable(false);
    assertRefusedAndNeverWrong();
    assertThat(server.management().get("/actuator/prometheus").body())
        .contains("saltmill_pepper_unavailable 1");
    token.end(fault);
  }

  @Test
  void aLossIsNoticedWithNoTraffic() throws IOException {
    token.begin("gone");
    awaitReachable(false);
    token.end("gone");
    awaitReachable(true);
  }

  @Test
  void aTokenThatHangsKeepsNoWorker() throws IOException {
    token.begin("hang");
    List<CompletableFuture<Reply>> stuck =
        Stream.of("/v1/verify", "/v1/upgrade")
            .flatMap(path -> Stream.generate(() -> path).limit(20))
            .map(
                path ->
                    api.call(
                        "POST",
                        path,
                        path.endsWith("verify")
                            ? Api.fields("password", "pw", "hash", hash, "context", "7")
                            // Together these are more than a pipe holds.
                            : Api.fields("hash", bare, "context", "7".repeat(30_000))))
            .toList();

    stuck.forEach(reply -> reply.join().problem(503, "key_unavailable"));
    assertRefusedAndNeverWrong();
    assertThat(api.get("/v1/budget").ok().get("running").intValue()).isZero();
    awaitLog("did not answer in 3 s");
    token.end("hang");
  }

  @ParameterizedTest
  @ValueSource(strings = {"logout", "crash"})
  void aLostSessionTakesOneNewLogin(String fault) throws IOException {
    int before = token.logins();
    token.begin(fault);

    Jar.await(
        "a new login",
        () -> {
          assertRightOrRefused(api.signIn("ann", "pw"));
          return token.logins() > before;
        });

    awaitReachable(true);
    assertThat(token.logins()).isEqualTo(before + 1);
  }

  @Test
  void neitherOneGeneralErrorNorFailedTagsCostTheConnection() throws IOException {
    int before = token.logins();
    token.begin("hiccup");

    assertThat(verify("pw", "7").valid()).isTrue();
    IntStream.range(0, 30).forEach(i -> verify("pw", "8").problem(422, "pepper_mismatch"));

    assertThat(folder.resolve("hiccup")).doesNotExist();
    assertThat(token.logins()).isEqualTo(before);
  }

  @Test
  void aFlakyTokenLosesNoAcknowledgedPassword() throws IOException {
    api.setPassword("bob", "first");
    String acknowledged = "first";
    int refusals = 0;
    token.begin("flaky");
    for (int i = 0; i < 20; i++) {
      Reply put = api.call("PUT", "/v1/credentials/bob", Api.fields("password", "pw" + i)).join();
      if (put.status() == 204) {
        acknowledged = "pw" + i;
      } else {
        put.problem(503, "key_unavailable");
        refusals++;
      }
      assertRightOrRefused(api.signIn("bob", acknowledged));
    }
    token.end("flaky");

    Jar.await("the token", () -> verify("pw", "7").status() != 503);
    assertThat(refusals).isPositive();
    assertThat(api.signIn("bob", acknowledged).valid()).isTrue();
  }

  @Test
  void anotherTokenWithTheSameLabelsIsNotUsed() throws IOException {
    token.begin("gone");
    verify("pw", "7").problem(503, "key_unavailable");
    Path tokens = folder.resolve("tokens");
    Path ours = Files.move(tokens, folder.resolve("ours"));
    Files.createDirectory(tokens);
    token.create();
    token.addKey(KEY);
    token.end("gone");

    awaitLog("is not the one that it had");
    assertRefusedAndNeverWrong();

    Files.move(tokens, folder.resolve("theirs"));
    Files.move(ours, tokens);
  }

  @Test
  void aKeyDestroyedTooSoonFailsOnlyItsOwnHashes() {
    assertThat(api.verify("pw", underOldKey).valid()).isTrue();

    for (String command : List.of("retire", "destroy")) {
      Jar.Result result = Keys.active(token.jar(), KEY).run("keys", command, OLD_KEY, "--apply");
      assertThat(result.status()).as(result.err()).isZero();
    }

    Jar.await(
        "the key to be missed",
        () -> {
          Reply reply = api.verify("pw", underOldKey);
          assertRightOrRefused(reply);
          return reply.body().contains("unknown_key");
        });
  }

  private static void assertRightOrRefused(Reply reply) {
    assertThat(reply.status() == 503 || reply.valid()).isTrue();
  }
}
