package dev.saltmill.service.tuning.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.service.database.DatabaseAccess;
import dev.saltmill.service.database.StateDatabase;
import dev.saltmill.service.settings.DatabaseSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudyStoreTest {
  @TempDir static Path folder;
  @AutoClose static StateDatabase database;

  @BeforeAll
  static void migrate() {
    Path file = folder.resolve("saltmill.db");
    database = new StateDatabase(new DatabaseSettings("jdbc:sqlite:" + file, null, null, file));
    new DatabaseAccess(database).close();
  }

  @Test
  void aStudyIsInterruptedWhileItsReplicaHasBeenSilentForOverThirtySeconds() {
    Study study = started("silent");

    assertThat(stateAt(30, "silent")).isEqualTo(Study.State.RUNNING);
    assertThat(stateAt(31, "silent")).isEqualTo(Study.State.INTERRUPTED);
    assertThat(at(40).save(study)).isTrue();
    assertThat(stateAt(41, "silent")).isEqualTo(Study.State.RUNNING);
  }

  @Test
  void aLaterSaveDoesNotUndoACancel() {
    Study study = started("cancelled");
    at(1).cancel("cancelled");

    assertThat(at(2).save(study.in(Study.State.DONE))).isFalse();
    assertThat(stateAt(100, "cancelled")).isEqualTo(Study.State.CANCELLED);
  }

  @Test
  void aFinishedStudyCannotBeCancelled() {
    at(1).save(started("done").in(Study.State.DONE));
    at(2).cancel("done");

    assertThat(stateAt(100, "done")).isEqualTo(Study.State.DONE);
  }

  private static Study started(String id) {
    var study =
        new Study(id, Study.State.RUNNING, Instant.EPOCH, 1, 1, Study.Machine.here(1), List.of());
    at(0).create(study);
    return study;
  }

  private static Study.State stateAt(long second, String id) {
    return at(second).find(id).orElseThrow().state();
  }

  private static StudyStore at(long second) {
    return new StudyStore(database, Clock.fixed(Instant.ofEpochSecond(second), ZoneOffset.UTC));
  }
}
