package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Admission through the real server. SchedulerTest has the rules, and the flood benchmark the
 * figures.
 */
class OverloadIT {
  private static final String SALT_AND_TAG =
      "$qzIDTxf8a9y1DOIaXDqstg$D/HVLq2paW6SFNtQJgpG0xv8USAn4+2mGddbQVcjjSA";

  /** Each takes about a third of a second, and is not large. */
  private static final String DEAR = "$argon2id$v=19$m=65536,t=20,p=1" + SALT_AND_TAG;

  private static final String USUAL = "$argon2id$v=19$m=65536,t=3,p=1" + SALT_AND_TAG;
  private static final String LARGE = "$argon2id$v=19$m=65536,t=200,p=1" + SALT_AND_TAG;

  @TempDir Path folder;

  private Server start(String... settings) {
    return Server.start(
        Jar.in(folder)
            .with("SALTMILL_WORKERS", "1")
            .with("SALTMILL_THROTTLE_FREE_FAILURES", "1")
            .with("SALTMILL_THROTTLE_FIRST_WAIT", "10m"),
        settings);
  }

  private static int budget(Api api, String field) {
    return api.get("/v1/budget").ok().get(field).intValue();
  }

  private static CompletableFuture<Reply> verify(Api api, String hash, String subject) {
    return api.call(
        "POST", "/v1/verify", Api.fields("password", "pw", "hash", hash, "subject", subject));
  }

  @Test
  void aBurstIsServedInPartRefusedInPartAndHurtsNothingElse() {
    try (Server server = start()) {
      Api api = server.api();
      List<CompletableFuture<Reply>> burst =
          IntStream.range(0, 30).mapToObj(n -> verify(api, DEAR, "user-" + n)).toList();
      Jar.await(
          "a refusal",
          () -> burst.stream().anyMatch(reply -> reply.isDone() && reply.join().status() == 503));

      Stream.of("/liveness", "/readiness")
          .forEach(probe -> server.management().get("/actuator/health" + probe).ok());

      List<Integer> refused =
          IntStream.range(0, 30).filter(n -> burst.get(n).join().status() != 200).boxed().toList();
      assertThat(refused)
          .hasSizeBetween(1, 29)
          .allSatisfy(n -> burst.get(n).join().problem(503, "overloaded"));
      // One failure would throttle these subjects, so a refusal must not have counted as one.
      refused.forEach(
          n ->
              assertThat(verify(api, Users.legacyHash("pw"), "user-" + n).join().valid()).isTrue());

      JsonNode rates = api.get("/v1/budget").ok().at("/profiles/default");
      assertThat(rates.get("usedPerSecond").doubleValue()).isPositive();
      assertThat(
              rates.get("usedPerSecond").doubleValue()
                  + rates.get("headroomPerSecond").doubleValue())
          .isCloseTo(rates.get("capacityPerSecond").doubleValue(), within(0.02));
    }
  }

  @Test
  void aFullQueueIsRefusedBeforeRoutingWithTheSameProblemAndOnlyForItsCaller() {
    try (Server server =
        start("--saltmill.callers.polite.keys=sha256:" + DigestUtils.sha256Hex("polite"))) {
      Api api = server.api();
      var flood = new ArrayList<CompletableFuture<Reply>>();
      Jar.await(
          "a refusal before routing",
          () -> {
            IntStream.range(0, 5).forEach(i -> flood.add(verify(api, USUAL, null)));
            return !server
                .management()
                .get("/actuator/prometheus")
                .body()
                .contains("saltmill_requests_shed_total 0");
          });

      assertThat(verify(api.as("polite"), USUAL, null).join().valid()).isFalse();
      api.post("/v1/hash", "password", "a reset during the attack").ok();
      assertThat(
              flood.stream()
                  .map(CompletableFuture::join)
                  .filter(reply -> reply.status() != 200)
                  .map(reply -> reply.problem(503, "overloaded"))
                  .distinct())
          .hasSize(1);
    }
  }

  @Test
  void smallHashesPassALargeOneLeaversAreDroppedAndSigtermDrains() throws IOException {
    try (Server server = start("--saltmill.max-wait=60s")) {
      Api api = server.api();
      CompletableFuture<Reply> large = verify(api, LARGE, null);
      Jar.await("the large hash", () -> budget(api, "running") == 1);

      byte[] body =
          JsonMapper.shared()
              .writeValueAsBytes(Api.fields("password", "pw", "hash", LARGE, "subject", "leaver"));
      try (Socket leaver = api.open("/v1/verify", "Content-Length: " + body.length)) {
        leaver.getOutputStream().write(body);
        Jar.await("the second to queue", () -> budget(api, "waiting") == 1);
      }
      Jar.await("it to be dropped", () -> budget(api, "waiting") == 0);
      assertThat(verify(api, Users.legacyHash("pw"), "leaver").join().valid()).isTrue();
      assertThat(large).isNotDone();

      server.running().process().destroy();
      assertThat(large.join().valid()).isFalse();
      server.running().await();
      assertThat(server.complaints()).isEmpty();
    }
  }
}
