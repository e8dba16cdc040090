package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** How many guesses one account takes, and what the answers give away. */
class GuessesIT {
  private static final String WEAK = Users.legacyHash("pw");

  @AutoClose private static Server server;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server =
        Server.start(
            Jar.in(folder).with("SALTMILL_PROFILES_DEFAULT", "argon2id:m=8,t=1,p=1"),
            "--saltmill.throttle.first-wait=1ms",
            "--saltmill.throttle.longest-wait=1ms",
            "--saltmill.throttle.source-failures=1000");
    api = server.api();
  }

  private static int answeredUntilLocked(Supplier<Reply> guess) {
    int answered = 0;
    for (int sent = 0; sent < 2000; sent++) {
      Reply reply = guess.get();
      if (reply.status() == 200) {
        assertThat(reply.valid()).isFalse();
        answered++;
      } else if (reply.body().contains("\"locked\"")) {
        return answered;
      }
    }
    throw new AssertionError("it was never locked");
  }

  private static Reply signIn(String subject, String password, String source) {
    return api.post(
        "/v1/credentials/" + subject + "/verify", "password", password, "source", source);
  }

  @Test
  void anAccountTakesAHundredGuessesHoweverManySourcesItKnows() {
    List<String> known = List.of("home", "work", "cafe", "hotel");
    api.setPassword("traveller", "pw");
    known.forEach(source -> assertThat(signIn("traveller", "pw", source).valid()).isTrue());

    assertThat(
            Stream.concat(Stream.of("192.0.2.1", "192.0.2.2"), known.stream())
                .map(source -> answeredUntilLocked(() -> signIn("traveller", "wrong", source))))
        .containsExactly(80, 0, 10, 10, 0, 0);
  }

  @Test
  void theOwnerSignsInFromAKnownSourceAfterGuessesThatNamedNone() {
    api.setPassword("owner", "pw");
    signIn("owner", "pw", "64:ff9b::192.0.2.7").ok();

    assertThat(answeredUntilLocked(() -> api.signIn("owner", "wrong"))).isEqualTo(80);

    signIn("owner", "pw", "64:ff9b::192.0.2.8").problem(429, "locked");
    assertThat(signIn("owner", "pw", "64:ff9b::192.0.2.7").valid()).isTrue();
  }

  static Stream<Map<String, Object>> heldHashes() {
    return Stream.of(
        Api.fields("hash", WEAK),
        Api.fields("hash", DigestUtils.md5Hex("pw"), "format", "hex-md5"));
  }

  @ParameterizedTest
  @MethodSource("heldHashes")
  void upgradingAHeldHashEndsNoLock(Map<String, Object> held) {
    String subject = "held-" + held.size();
    Map<String, Object> guess = Api.fields("password", "wrong", "subject", subject);
    guess.putAll(held);
    assertThat(answeredUntilLocked(() -> api.call("POST", "/v1/verify", guess).join()))
        .isEqualTo(100);

    String wrapped = api.call("POST", "/v1/upgrade", held).join().hash();

    Stream.of(wrapped, "{saltmill}" + wrapped, "!")
        .forEach(
            hash ->
                api.post("/v1/verify", "password", "pw", "hash", hash, "subject", subject)
                    .problem(429, "locked"));
    String fresh = api.post("/v1/hash", "password", "new").hash();
    assertThat(api.post("/v1/verify", "password", "new", "hash", fresh, "subject", subject).valid())
        .isTrue();
  }

  @Test
  void aMatchThatMayNotBeThePasswordAdvisesAReset() {
    // From pyca bcrypt, for 72 times "a".
    String cut = "$2b$04$.CSwXCUF.QImLXkB5YVZFOEYVcPw3g.YNj3KcEAiQOY6L7ppEjS5K";
    String typo = "a".repeat(72) + "x";
    api.importHash("long", cut);

    assertThat(Stream.of(api.verify(typo, cut), api.signIn("long", typo), api.signIn("long", typo)))
        .allSatisfy(reply -> assertThat(reply.ok().path("resetAdvised").asBoolean()).isTrue());
    assertThat(Stream.of(api.verify("b" + typo, cut), api.verify("pw", WEAK)))
        .allSatisfy(reply -> assertThat(reply.ok().has("resetAdvised")).isFalse());
  }

  /** Only a lower bound is timed, which a slow machine cannot break. */
  @Test
  void everyWrongAnswerTakesTheLeastTimeAndHoldsNoWorker(@TempDir Path folder) {
    Jar jar =
        Jar.in(folder)
            .cheap()
            .with("SALTMILL_WORKERS", "1")
            .with("SALTMILL_RELIEF_ENABLED", "true");
    try (Server slow = Server.start(jar.with("SALTMILL_THROTTLE_LEAST_WRONG_TIME", "3s"))) {
      Api held = slow.api();
      held.importHash("weak", WEAK);
      long start = System.nanoTime();
      var answers =
          Stream.of(
                  held.call("POST", "/v1/verify", Api.fields("password", "x", "hash", WEAK)),
                  held.call("POST", "/v1/verify", Api.fields("password", "x", "hash", null)),
                  held.call(
                      "POST", "/v1/verify", Api.fields("proof", "A".repeat(43), "hash", null)),
                  held.call("POST", "/v1/credentials/weak/verify", Api.fields("password", "x")),
                  held.call("POST", "/v1/credentials/none/verify", Api.fields("password", "x")))
              .map(call -> call.thenApply(reply -> Map.entry(reply, System.nanoTime() - start)))
              .toList();

      // Had the one worker been held, those behind it would have had 503 after a second.
      assertThat(answers)
          .allSatisfy(
              answer -> {
                assertThat(answer.join().getKey().valid()).isFalse();
                assertThat(Duration.ofNanos(answer.join().getValue()))
                    .isGreaterThanOrEqualTo(Duration.ofSeconds(3));
              });
    }
  }
}
