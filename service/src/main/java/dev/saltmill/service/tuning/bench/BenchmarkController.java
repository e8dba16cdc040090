package dev.saltmill.service.tuning.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.Saltmill;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.database.DatabaseAccess;
import dev.saltmill.service.database.StateDatabase;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.headers.Header;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping("/v1/benchmarks")
@Tag(
    name = "Benchmarks",
    description = "Studies that run on spare capacity, and are kept in the database.")
final class BenchmarkController {
  private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

  record BenchmarkSummary(
      @Nullable String id, Study.State state, Instant startedAt, int cells, int cellsDone) {
    static BenchmarkSummary of(Study study) {
      return new BenchmarkSummary(
          study.id(), study.state(), study.startedAt(), study.cells(), study.rows().size());
    }
  }

  record BenchmarkList(List<BenchmarkSummary> benchmarks) {}

  private final StudyRunner runner;
  private final StudyStore store;
  private final DatabaseAccess access;

  BenchmarkController(StudyRunner runner, StateDatabase database, DatabaseAccess access) {
    this.runner = runner;
    this.store = new StudyStore(database);
    this.access = access;
  }

  @PostMapping(produces = MediaType.APPLICATION_JSON_VALUE)
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Operation(operationId = "startBenchmark", summary = "Start a study")
  @ApiResponse(
      responseCode = "202",
      description = "Accepted",
      useReturnTypeSchema = true,
      headers = @Header(name = "Location", required = true, schema = @Schema(type = "string")))
  Mono<ResponseEntity<BenchmarkSummary>> start(
      @RequestAttribute Caller caller, @RequestBody Grid grid) {
    List<Saltmill> cells = grid.cells(caller.saltmill());
    int repeats = grid.repeatCount();
    return access
        .writes()
        .call(caller.name(), () -> runner.start(caller.name(), cells, repeats))
        .map(
            study ->
                ResponseEntity.accepted()
                    .location(URI.create("/v1/benchmarks/" + study.id()))
                    .body(BenchmarkSummary.of(study)));
  }

  @GetMapping(produces = MediaType.APPLICATION_JSON_VALUE)
  @Operation(operationId = "listBenchmarks", summary = "List the last 100 studies, newest first")
  Mono<BenchmarkList> list(@RequestAttribute Caller caller) {
    return access
        .writes()
        .call(
            caller.name(),
            () -> new BenchmarkList(store.all().stream().map(BenchmarkSummary::of).toList()));
  }

  @GetMapping("/{id}")
  @Operation(
      operationId = "getBenchmark",
      summary = "Get a study's results so far",
      description = "As JSON, CSV or an HTML report: by format, or else by the Accept header.")
  @ApiResponse(
      responseCode = "200",
      description = "OK",
      content = {
        @Content(mediaType = "application/json", schema = @Schema(implementation = Study.class)),
        @Content(mediaType = "text/csv", schema = @Schema(type = "string")),
        @Content(mediaType = "text/html", schema = @Schema(type = "string"))
      })
  Mono<ResponseEntity<byte[]>> get(
      @RequestAttribute Caller caller,
      @PathVariable String id,
      @RequestParam(required = false) @Schema(allowableValues = {"json", "csv", "html"})
          @Nullable String format,
      ServerHttpRequest request) {
    StudyFormat chosen =
        format == null ? accepted(request.getHeaders().getAccept()) : named(format);
    return access
        .writes()
        .call(
            caller.name(),
            () ->
                ResponseEntity.ok()
                    .contentType(chosen.mediaType())
                    .body(chosen.write(find(id)).getBytes(UTF_8)));
  }

  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      operationId = "cancelBenchmark",
      summary = "Cancel a study",
      description = "Its rows so far are kept.")
  Mono<Void> cancel(@RequestAttribute Caller caller, @PathVariable String id) {
    return access
        .writes()
        .call(
            caller.name(),
            () -> {
              store.cancel(requireNonNull(find(id).id()));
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

  private static StudyFormat accepted(List<MediaType> accept) {
    return accept.stream()
        .sorted(Comparator.comparingDouble(MediaType::getQualityValue).reversed())
        .flatMap(
            type ->
                Stream.of(StudyFormat.values()).filter(format -> type.includes(format.mediaType())))
        .findFirst()
        .orElse(StudyFormat.JSON);
  }

  private static StudyFormat named(String name) {
    return Stream.of(StudyFormat.values())
        .filter(format -> format.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> Refusal.badRequest("format must be json, csv or html"));
  }
}
