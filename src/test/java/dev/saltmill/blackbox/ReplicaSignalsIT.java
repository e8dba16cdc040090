package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An attempt that waits on one replica hears of an outcome on another. */
@Tag("faults")
class ReplicaSignalsIT {
  /** Unwoken, it would ask again after five times this, long after the test's client has left. */
  private static final String[] SETTINGS = {
    "--saltmill.max-wait=120s",
    "--saltmill.throttle.free-failures=1",
    "--saltmill.throttle.first-wait=10m"
  };

  @Test
  void evenAfterTheListeningConnectionsWereCut(@TempDir Path folder) throws IOException {
    var held = new HeldHashes(folder);
    try (Postgres postgres = Postgres.start(folder)) {
      Sql sql = postgres.sql();
      Jar jar = held.jar().with("SPRING_DATASOURCE_URL", sql.url());
      try (Server first = Server.start(jar, SETTINGS);
          Server second = Server.start(jar, SETTINGS)) {
        String listeners = " FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";
        Jar.await("the listeners", () -> sql.value("SELECT COUNT(*)" + listeners).equals("2"));
        sql.query("SELECT pg_terminate_backend(pid, 5000)" + listeners);
        Jar.await("new listeners", () -> sql.value("SELECT COUNT(*)" + listeners).equals("2"));
        var guess =
            Api.fields("password", "x", "hash", HeldHashes.costing(1000), "subject", "alice");
        CompletableFuture<Reply> holder = first.api().call("POST", "/v1/verify", guess);
        Jar.await("its debit", () -> !sql.query("SELECT 1 FROM saltmill_throttles").isEmpty());

        // One attempt is first in line and the rest behind it, so they all depend on its waking.
        List<CompletableFuture<Reply>> waiting =
            Stream.generate(() -> second.api().call("POST", "/v1/verify", guess)).limit(3).toList();
        second.api().setPassword("somebody else", "pw");
        assertThat(waiting).noneMatch(CompletableFuture::isDone);
        held.release();

        assertThat(holder.join().valid()).isFalse();
        waiting.forEach(reply -> reply.join().problem(429, "throttled"));
      }
    }
  }
}
