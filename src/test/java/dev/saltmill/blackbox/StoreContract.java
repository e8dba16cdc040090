package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What stored credentials and throttles must do on every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
  private static final String HASH = Users.legacyHash("pw");

  /** Long waits, so that no test races a clock. */
  static final String[] SETTINGS = {
    "--saltmill.throttle.first-wait=10m",
    "--saltmill.max-wait=10s",
    "--saltmill.throttle.source-failures=40",
    "--saltmill.throttle.source-recovery=10m"
  };

  Jar jar;
  Server server;
  Api api;

  /** The jar, set to use this database. */
  abstract Jar configure(Jar plain) throws IOException;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    jar = configure(Jar.in(folder).cheap());
    restart();
  }

  @AfterAll
  void stop() {
    server.close();
    assertThat(server.log()).doesNotContain(" ERROR ", "$argon2id$", "alice");
  }

  void restart() {
    server = Server.start(jar, SETTINGS);
    api = server.api();
  }

  /** Sends all at once, spread over the replicas, and counts each kind of answer. */
  static Map<String, Long> inParallel(
      List<Api> replicas, int count, String path, Object... fields) {
    List<CompletableFuture<Reply>> replies =
        IntStream.range(0, count)
            .mapToObj(i -> replicas.get(i % replicas.size()).call("POST", path, Api.fields(fields)))
            .toList();
    return replies.stream()
        .map(CompletableFuture::join)
        .collect(
            Collectors.groupingBy(
                reply ->
                    reply.status() == 200
                        ? "valid=" + reply.valid()
                        : String.valueOf(reply.status()),
                Collectors.counting()));
  }

  static void failFiveTimes(Api caller, String subject) {
    IntStream.range(0, 5)
        .forEach(i -> assertThat(caller.signIn(subject, "wrong").valid()).isFalse());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "alice+tag@example.com",
        "Zo\u00eb \u6625\ud83d\udd11",
        "a/b\\c?d#e;f%41'\"",
        "DOMAIN.user.json"
      })
  void aCredentialIsSetVerifiedDescribedAndDeleted(String subject) {
    String path = "/v1/credentials/" + Api.encode(subject);
    api.setPassword(subject, "first");
    api.setPassword(subject, "second");

    assertThat(Stream.of("first", "second").map(password -> api.signIn(subject, password).valid()))
        .containsExactly(false, true);
    assertThat(api.signIn(subject.toUpperCase(Locale.ROOT), "second").valid()).isFalse();
    Reply described = api.get(path);
    assertThat(described.ok().get("subject").asString()).isEqualTo(subject);
    assertThat(Instant.parse(described.ok().get("updatedAt").asString()))
        .isAfterOrEqualTo(Instant.parse(described.ok().get("createdAt").asString()));
    assertThat(described.body()).doesNotContain("$");

    api.delete(path);
    api.get(path).problem(404, "unknown_subject");
    assertThat(api.signIn(subject, "second").valid()).isFalse();
  }

  @Test
  void aSubjectThatCouldBeMistakenForAnotherIsRefused() {
    Stream.of("a%00b", "a%FFb", "x".repeat(321))
        .forEach(subject -> api.get("/v1/credentials/" + subject).problem(400, "invalid_subject"));
    api.get("/v1/credentials/a;b").problem(400, "bad_request");
    api.call("PUT", "/v1/credentials/a", Api.fields("password", "pw", "hash", HASH))
        .join()
        .problem(400, "bad_request");
  }

  @Test
  void anImportedHashSignsInAndIsRehashedInPlace() {
    for (JsonNode line :
        Corpus.lines("untidy").filter(line -> line.get("valid").asBoolean()).toList()) {
      String subject = line.get("id").asString();
      assertThat(
              api.call(
                      "PUT",
                      "/v1/credentials/" + subject,
                      Api.fields(Corpus.request(line, line.get("hash").asString())))
                  .join()
                  .status())
          .isEqualTo(204);

      assertThat(api.signIn(subject, line.get("password").asString()).valid()).as(subject).isTrue();
      assertThat(api.get("/v1/credentials/" + subject).ok().get("format").asString())
          .isEqualTo("argon2id");
      assertThat(api.signIn(subject, line.get("password").asString()).valid()).isTrue();
    }
  }

  @Test
  void aRehashNeverOverwritesANewPassword() {
    // Slow enough that the password can be changed while the old one is being verified.
    // From OpenSSL, for "old".
    String slow =
        "$pbkdf2-sha256$i=2000000$c2FsdG1pbGxzYWx0bWlsbA$j128E670wmeTQXNmICefxJwr6X6fJXoAD4/R5HrB3o0";
    api.importHash("racer", slow);

    CompletableFuture<Reply> signIn =
        api.call("POST", "/v1/credentials/racer/verify", Api.fields("password", "old"));
    Jar.await(
        "the verify",
        () -> signIn.isDone() || api.get("/v1/budget").ok().get("running").intValue() > 0);
    api.importHash("racer", HASH);

    assertThat(signIn.join().valid()).isTrue();
    assertThat(api.signIn("racer", "pw").valid()).isTrue();
  }

  @Test
  void anImportWithIfNoneMatchKeepsANewerPasswordAndItsThrottle() {
    String path = "/v1/credentials/newer";
    api.setPassword("newer", "mine");
    failFiveTimes(api, "newer");

    api.callWith("If-None-Match", "*", "PUT", path, "hash", HASH)
        .problem(412, "precondition_failed");

    api.signIn("newer", "mine").problem(429, "throttled");
    api.delete("/v1/throttles/newer");
    assertThat(api.signIn("newer", "mine").valid()).isTrue();
    assertThat(api.callWith("If-None-Match", "*", "PUT", path + "-too", "hash", HASH).status())
        .isEqualTo(204);
  }

  @Test
  void anETagNamesOnePasswordAndOneOfSeveralWritersWinsWithIt() {
    String path = "/v1/credentials/tagged";
    api.callWith("If-Match", "*", "PUT", path, "hash", HASH).problem(412, "precondition_failed");
    String tag = api.call("PUT", path, Api.fields("hash", HASH)).join().header("ETag");
    assertThat(api.signIn("tagged", "pw").valid()).isTrue();
    assertThat(api.get(path).header("ETag")).isEqualTo(tag);
    api.callWith("If-Match", tag.replace("\"", ""), "PUT", path, "hash", HASH)
        .problem(400, "bad_request");
    api.callWith("If-Match", "W/" + tag, "PUT", path, "hash", HASH)
        .problem(412, "precondition_failed");

    List<CompletableFuture<Reply>> writers =
        IntStream.range(0, 8)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () ->
                            api.callWith(
                                "If-Match",
                                "\"other\", " + tag,
                                "PUT",
                                path,
                                "hash",
                                Users.legacyHash("pw" + n)),
                        Jar.OWN_THREAD))
            .toList();

    List<Integer> statuses = writers.stream().map(writer -> writer.join().status()).toList();
    assertThat(statuses).containsOnly(204, 412).containsOnlyOnce(204);
    api.callWith("If-Match", tag, "DELETE", path).problem(412, "precondition_failed");
    assertThat(api.signIn("tagged", "pw" + statuses.indexOf(204)).valid()).isTrue();
    assertThat(api.callWith("If-Match", api.get(path).header("ETag"), "DELETE", path).status())
        .isEqualTo(204);
  }

  @Test
  void aNewPasswordWorksAtOnceIfItsHashNamedTheSubject() {
    Object[] guess = {"password", "wrong", "hash", HASH, "subject", "forgetful"};
    IntStream.range(0, 5).forEach(i -> api.post("/v1/verify", guess).ok());
    api.post("/v1/hash", "password", "a\0b", "subject", "forgetful")
        .problem(400, "invalid_password");
    api.post("/v1/verify", guess).problem(429, "throttled");

    String hash = api.post("/v1/hash", "password", "new", "subject", "forgetful").hash();

    assertThat(
            api.post("/v1/verify", "password", "new", "hash", hash, "subject", "forgetful").valid())
        .isTrue();
  }

  @Test
  void knownAndUnknownSubjectsAreThrottledAlikeUntilCleared() {
    api.setPassword("known", "pw");
    failFiveTimes(api, "known");
    failFiveTimes(api, "unknown");

    assertThat(api.signIn("known", "pw").problem(429, "throttled"))
        .isEqualTo(api.signIn("unknown", "pw").problem(429, "throttled"));

    api.delete("/v1/throttles/known");
    api.setPassword("unknown", "pw");
    assertThat(Stream.of("known", "unknown").map(subject -> api.signIn(subject, "pw").valid()))
        .containsOnly(true);
  }

  @Test
  void aStrangerCannotLockTheOwnerOut() {
    Function<String, Reply> signInFrom =
        source ->
            api.post(
                "/v1/verify", "password", "pw", "hash", HASH, "subject", "owner", "source", source);
    signInFrom.apply("2001:db8::1").ok();
    failFiveTimes(api, "owner");

    signInFrom.apply("192.0.2.1").problem(429, "throttled");
    assertThat(signInFrom.apply("2001:db8::2").valid()).isTrue();
  }

  @Test
  void aSourceThatSpraysIsSlowed() {
    IntFunction<Reply> guess =
        n ->
            api.post(
                "/v1/verify",
                "password",
                "x",
                "hash",
                null,
                "subject",
                "sprayed-" + n,
                "source",
                "2001:db8:5::" + n);

    IntStream.range(0, 40).forEach(n -> guess.apply(n).ok());
    guess.apply(40).problem(429, "throttled");
  }

  @Test
  void parallelGuessesStopAtTheAllowanceAndParallelRightPasswordsAllSucceed() {
    api.setPassword("guessed", "pw");
    api.setPassword("busy", "pw");

    assertThat(inParallel(List.of(api), 40, "/v1/credentials/guessed/verify", "password", "wrong"))
        .isEqualTo(Map.of("valid=false", 5L, "429", 35L));
    assertThat(inParallel(List.of(api), 40, "/v1/credentials/busy/verify", "password", "pw"))
        .isEqualTo(Map.of("valid=true", 40L));
  }

  @Test
  @Tag("faults")
  void acknowledgedWritesAndCountsSurviveKillNine() {
    failFiveTimes(api, "counted");
    var acknowledged = new AtomicInteger();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () ->
                IntStream.range(0, 100_000)
                    .forEach(
                        n -> {
                          api.importHash("written-" + n, Users.legacyHash(Users.password(n)));
                          acknowledged.incrementAndGet();
                        }),
            Jar.OWN_THREAD);
    Jar.await("some writes", () -> acknowledged.get() >= 50);

    server.close();
    assertThatThrownBy(writer::join).hasCauseInstanceOf(IOException.class);
    restart();

    IntStream.range(0, acknowledged.get())
        .forEach(n -> assertThat(api.signIn("written-" + n, Users.password(n)).valid()).isTrue());
    api.signIn("counted", "pw").problem(429, "throttled");
  }

  @Test
  void theStoreIsImportedAuditedUpgradedAndExportedWhileItServes(@TempDir Path elsewhere)
      throws IOException {
    List<String> subjects = List.of("=cmd()", "'=quoted", "'plain", " spaced ");
    subjects.forEach(subject -> api.importHash(subject, HASH));
    api.setPassword("kept", "mine");
    Files.writeString(
        jar.folder().resolve("in.csv"),
        "Email;Hash\nzo\u00eb@example.com;%s\nkept;%s\nbad;Hunter2\nnone;\n".formatted(HASH, HASH));

    Jar.Result imported =
        jar.run("credentials", "import", "--csv", "in.csv", "--id-column", "email");
    assertThat(imported.status()).isEqualTo(1);
    assertThat(imported.out() + imported.err())
        .contains("Imported 1 credentials; 1 subjects had one", "1 had no hash", "line 4")
        .doesNotContain("Hunter2");
    assertThat(jar.run("audit", "--store").out()).contains("django-md5");
    assertThat(jar.run("upgrade", "--store", "--apply", "--journal", "journal").status()).isZero();
    assertThat(api.get("/v1/credentials/zo%C3%AB@example.com").ok().get("format").asString())
        .isEqualTo("saltmill");
    assertThat(api.signIn("zo\u00eb@example.com", "pw").valid()).isTrue();
    assertThat(api.signIn("kept", "mine").valid()).isTrue();

    Path exported = elsewhere.resolve("all.csv");
    Jar other = Jar.in(elsewhere).cheap();
    assertThat(jar.run("credentials", "export", "--out", exported.toString()).status()).isZero();
    assertThat(other.run("credentials", "import", "--csv", "all.csv").status()).isZero();
    other.run("credentials", "export", "--out", "again.csv");
    assertThat(Files.readString(exported))
        .contains(
            "\"default\",\"'=cmd()\",\"$saltmill$", "\"''=quoted\"", "\"'plain\"", "\" spaced \"");
    assertThat(Files.readAllLines(elsewhere.resolve("again.csv")))
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(exported));
  }
}
