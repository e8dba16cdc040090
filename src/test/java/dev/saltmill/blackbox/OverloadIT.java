package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Admission through the real server, whose one worker the test holds. SchedulerTest has the rules,
 * and the flood benchmark the figures.
 *
 * <p>Until one of a scheme's hashes has finished, a unit of its work is taken for 0.4 microseconds.
 * A hash is admitted with up to 90 s ahead of it, which is three quarters of the longest wait.
 */
class OverloadIT {
  /** Taken for 1.6 s. The one that runs counts for less and less, so 57 or 58 are admitted. */
  private static final long SMALL = 4_000_000;

  /** Taken for 12 s, so 8 or 9 are admitted. */
  private static final long LARGE = 30_000_000;

  @TempDir Path folder;
  private HeldHashes held;
  private Server server;
  private Api api;

  @BeforeEach
  void start() throws IOException {
    held = new HeldHashes(folder);
    server =
        Server.start(
            held.jar(),
            "--saltmill.workers=1",
            "--saltmill.max-wait=120s",
            "--saltmill.throttle.free-failures=1",
            "--saltmill.throttle.first-wait=10m",
            "--spring.lifecycle.timeout-per-shutdown-phase=120s",
            "--saltmill.callers.polite.keys=sha256:" + DigestUtils.sha256Hex("polite"));
    api = server.api();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private int waiting() {
    return api.get("/v1/budget").ok().get("waiting").intValue();
  }

  private double shed() {
    String name = "saltmill_requests_shed_total ";
    return server
        .management()
        .get("/actuator/prometheus")
        .body()
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findAny()
        .orElseThrow();
  }

  private static CompletableFuture<Reply> verify(Api caller, long work, String subject) {
    return caller.call(
        "POST",
        "/v1/verify",
        Api.fields("password", "pw", "hash", HeldHashes.costing(work), "subject", subject));
  }

  private Reply signIn(String subject) {
    return api.post(
        "/v1/verify", "password", "pw", "hash", Users.legacyHash("pw"), "subject", subject);
  }

  /** Nothing finishes while the worker is held, so whatever has been answered was refused. */
  private static void awaitRefusals(int count, List<CompletableFuture<Reply>> burst) {
    Jar.await("refusals", () -> burst.stream().filter(CompletableFuture::isDone).count() >= count);
  }

  private static List<Integer> withStatus(int status, List<CompletableFuture<Reply>> burst) {
    return IntStream.range(0, burst.size())
        .filter(n -> burst.get(n).join().status() == status)
        .boxed()
        .toList();
  }

  @Test
  void aBurstIsServedInPartAndItsRefusalsAreNotFailures() throws IOException {
    List<CompletableFuture<Reply>> burst =
        IntStream.range(0, 15).mapToObj(n -> verify(api, LARGE, "user-" + n)).toList();
    awaitRefusals(15 - 9, burst);
    assertThat(shed()).as("refused before their subjects were read").isZero();

    held.release();

    List<Integer> served = withStatus(200, burst);
    List<Integer> refused = withStatus(503, burst);
    assertThat(served).hasSizeBetween(8, 9);
    assertThat(refused).hasSize(15 - served.size());
    served.forEach(n -> signIn("user-" + n).problem(429, "throttled"));
    refused.forEach(n -> assertThat(signIn("user-" + n).valid()).isTrue());
  }

  @Test
  void aFullQueueIsRefusedBeforeRoutingWithTheSameProblemAndHurtsNothingElse() throws IOException {
    Api polite = api.as("polite");
    var flood = new ArrayList<CompletableFuture<Reply>>();
    IntStream.range(0, 60).forEach(n -> flood.add(verify(api, SMALL, null)));
    awaitRefusals(60 - 58, flood);
    Jar.await("a refusal before routing", () -> flood.add(verify(api, SMALL, null)) && shed() > 0);
    // A body of this size is never refused before routing.
    String padded = " ".repeat(5000) + "{\"password\":\"pw\",\"hash\":\"held:" + SMALL + "\"}";
    var routed = List.of(send(padded), send(padded));
    awaitRefusals(1, routed);
    flood.addAll(routed);

    Stream.of("/liveness", "/readiness")
        .forEach(probe -> server.management().get("/actuator/health" + probe).ok());
    Jar.await("the worker to show as busy", this::headroomIsBelowCapacity);
    int before = waiting();
    var others =
        List.of(
            verify(polite, SMALL, null),
            api.call("POST", "/v1/hash", Api.fields("password", "a reset during the attack")));
    Jar.await(
        "both to be queued or refused",
        () -> waiting() >= before + 2 || others.stream().anyMatch(CompletableFuture::isDone));
    held.release();

    others.forEach(reply -> reply.join().ok());
    assertThat(
            flood.stream()
                .map(CompletableFuture::join)
                .filter(reply -> reply.status() != 200)
                .map(reply -> reply.problem(503, "overloaded") + reply.header("Retry-After"))
                .distinct())
        .hasSize(1);
  }

  private CompletableFuture<Reply> send(String body) {
    return api.send("POST", "/v1/verify", body.getBytes(UTF_8));
  }

  private boolean headroomIsBelowCapacity() {
    JsonNode rates = api.get("/v1/budget").ok().at("/profiles/default");
    return rates.get("usedPerSecond").doubleValue() > 0
        && rates.get("headroomPerSecond").doubleValue()
            < rates.get("capacityPerSecond").doubleValue();
  }

  @Test
  void smallHashesPassALargeOneLeaversAreDroppedAndSigtermDrains() throws IOException {
    CompletableFuture<Reply> large = verify(api, LARGE, null);
    Jar.await("the large hash", () -> held.hasStarted(LARGE));

    byte[] body =
        JsonMapper.shared()
            .writeValueAsBytes(
                Api.fields(
                    "password", "pw", "hash", HeldHashes.costing(LARGE + 1), "subject", "leaver"));
    try (Socket leaver = api.open("/v1/verify", "Content-Length: " + body.length)) {
      leaver.getOutputStream().write(body);
      Jar.await("the second to queue", () -> waiting() == 1);
    }
    Jar.await("it to be dropped", () -> waiting() == 0);
    assertThat(signIn("leaver").valid()).isTrue();

    server.running().process().destroy();
    Jar.await("the port to close", () -> !isListening());
    assertThat(large).isNotDone();
    held.release();

    assertThat(large.join().valid()).isFalse();
    server.running().await();
    assertThat(held.hasStarted(LARGE + 1)).isFalse();
    assertThat(server.complaints()).isEmpty();
  }

  private boolean isListening() {
    try (var socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(api.url()).getPort())) {
      return socket.isConnected();
    } catch (IOException refused) {
      return false;
    }
  }
}
