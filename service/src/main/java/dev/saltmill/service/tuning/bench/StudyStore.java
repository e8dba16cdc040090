package dev.saltmill.service.tuning.bench;

import static java.util.Objects.requireNonNull;

import dev.saltmill.service.common.Json;
import dev.saltmill.service.database.StateDatabase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The table of studies. Its methods block. */
@Component
final class StudyStore {
  private static final int KEPT = 100;

  /** A replica that runs a study says so every second. */
  private static final Duration SILENCE = Duration.ofSeconds(30);

  private static final String SELECT = "SELECT state, study, seen_at FROM saltmill_benchmarks ";

  private final StateDatabase database;
  private final Clock clock;

  StudyStore(StateDatabase database, Clock clock) {
    this.clock = clock;
    this.database = database;
  }

  void create(Study study) {
    long now = clock.millis();
    database
        .jdbc()
        .sql("INSERT INTO saltmill_benchmarks VALUES (?, 'RUNNING', ?, ?, ?)")
        .params(requireNonNull(study.id()), StudyFormat.JSON.write(study), now, now)
        .update();
    database
        .jdbc()
        .sql(
            "DELETE FROM saltmill_benchmarks WHERE id NOT IN (SELECT id FROM saltmill_benchmarks"
                + " ORDER BY created_at DESC LIMIT "
                + KEPT
                + ")")
        .update();
  }

  /** Saves a study's progress, unless it has been cancelled, and returns whether it had not. */
  boolean save(Study study) {
    return database
            .jdbc()
            .sql(
                "UPDATE saltmill_benchmarks SET state = ?, study = ?, seen_at = ? WHERE id = ? AND"
                    + " state = 'RUNNING'")
            .params(
                study.state().name(),
                StudyFormat.JSON.write(study),
                clock.millis(),
                requireNonNull(study.id()))
            .update()
        > 0;
  }

  void cancel(String id) {
    database
        .jdbc()
        .sql(
            "UPDATE saltmill_benchmarks SET state = 'CANCELLED' WHERE id = ? AND state = 'RUNNING'")
        .param(id)
        .update();
  }

  Optional<Study> find(String id) {
    return database.jdbc().sql(SELECT + "WHERE id = ?").param(id).query(this::read).optional();
  }

  /** Newest first. */
  List<Study> all() {
    return database.jdbc().sql(SELECT + "ORDER BY created_at DESC").query(this::read).list();
  }

  private Study read(ResultSet row, int number) throws SQLException {
    Study.State state = Study.State.valueOf(row.getString(1));
    boolean silent = clock.millis() - row.getLong(3) > SILENCE.toMillis();
    return Json.MAPPER
        .readValue(row.getString(2), Study.class)
        .in(state == Study.State.RUNNING && silent ? Study.State.INTERRUPTED : state);
  }
}
