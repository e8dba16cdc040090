package dev.saltmill.service.bulk.audit;

import static dev.saltmill.service.bulk.Users.BARE_MD5;
import static dev.saltmill.service.bulk.Users.LOCKED;
import static dev.saltmill.service.bulk.Users.PASSWORD;
import static dev.saltmill.service.bulk.Users.SALTMILL;
import static dev.saltmill.service.bulk.Users.WEAK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.pepper.Pepper;
import dev.saltmill.service.bulk.Outcome;
import dev.saltmill.service.bulk.Screen;
import dev.saltmill.service.bulk.Users;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.tuning.attack.Attacker;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class AuditTest {
  @TempDir private Path folder;
  private final Screen screen = new Screen();

  private Outcome audit(RowSource source, boolean json) {
    return new Audit(
            Users.planner(Goal.AUDIT), Users.HASHER, new Attacker(Map.of()), screen.terminal())
        .run(source, new Audit.Request(json, false));
  }

  @ParameterizedTest
  @EnumSource
  void everyRowIsCountedOnceAndNoneIsChanged(Users kind) throws IOException {
    String[] hashes = {WEAK, WEAK, SALTMILL.hash(PASSWORD), LOCKED, "", BARE_MD5};
    try (RowSource source = kind.create(folder, hashes)) {
      assertThat(audit(source, true)).isEqualTo(Outcome.ROWS_LEFT);
      assertThat(Users.hashesOf(source)).containsExactly(hashes);
    }

    JsonNode report = Json.MAPPER.readTree(screen.out());
    assertThat(Stream.of("rows", "toUpgrade", "meetProfile", "locked", "empty", "unreadable"))
        .map(name -> report.get(name).asInt())
        .containsExactly(6, 2, 1, 1, 1, 1);
    assertThat(report.at("/unreadableRows/0/id").asString()).isEqualTo("6");
    assertThat(screen.out() + screen.err()).doesNotContain(WEAK, BARE_MD5);
  }

  @Test
  void aBoundRowNeedsNoKeyButIsReportedAsUnchecked() throws GeneralSecurityException, IOException {
    String bound = Users.peppered(Pepper.Mode.MIGRATING).withContext("1").hash(PASSWORD);
    try (RowSource source = Users.CSV.create(folder, bound)) {
      assertThat(audit(source, false)).isEqualTo(Outcome.COMPLETE);
    }

    assertThat(screen.out()).contains("1  under the pepper key k1");
    assertThat(screen.err()).contains("1 peppered rows were not checked", "--context-column");
  }
}
