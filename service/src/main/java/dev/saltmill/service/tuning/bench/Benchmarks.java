package dev.saltmill.service.tuning.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.Saltmill;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.database.DatabaseAccess;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * What a caller can do with the server's studies. They are kept in the database, for every replica.
 */
@Component
public final class Benchmarks {
  private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

  private final StudyRunner runner;
  private final StudyStore store;
  private final DatabaseAccess access;

  Benchmarks(StudyRunner runner, StudyStore store, DatabaseAccess access) {
    this.runner = runner;
    this.store = store;
    this.access = access;
  }

  /** Gives the study once it is recorded. A bad grid is refused before the database is asked. */
  public Mono<Study> start(Caller caller, Grid grid) {
    List<Saltmill> cells = grid.cells(caller.saltmill());
    int repeats = grid.repeatCount();
    return access.writes().call(caller.name(), () -> runner.start(caller.name(), cells, repeats));
  }

  /** Newest first. */
  public Mono<List<Study>> list(Caller caller) {
    return access.writes().call(caller.name(), store::all);
  }

  /** A study's results so far, in UTF-8. */
  public Mono<byte[]> results(Caller caller, String id, StudyFormat format) {
    return access.writes().call(caller.name(), () -> format.write(find(id)).getBytes(UTF_8));
  }

  /** Ends a study that is running on any replica, and keeps its rows. */
  public Mono<Void> cancel(Caller caller, String id) {
    return access
        .writes()
        .call(
            caller.name(),
            () -> {
              store.cancel(requireNonNull(find(id).id()));
              runner.stop(id);
              return id;
            })
        .then();
  }

  private Study find(String id) {
    return Optional.of(id)
        .filter(ID.asMatchPredicate())
        .flatMap(store::find)
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Code.UNKNOWN_BENCHMARK,
                    "there is no such benchmark; GET /v1/benchmarks lists them"));
  }
}
