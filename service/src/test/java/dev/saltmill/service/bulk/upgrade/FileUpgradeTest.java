package dev.saltmill.service.bulk.upgrade;

import static dev.saltmill.service.bulk.Users.PASSWORD;
import static dev.saltmill.service.bulk.Users.WEAK;
import static dev.saltmill.service.common.CommandException.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.Saltmill;
import dev.saltmill.service.bulk.Screen;
import dev.saltmill.service.bulk.Users;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.bulk.shapes.Shape;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileUpgradeTest {
  private static final int USERS = 3000;

  @TempDir private Path folder;

  /** A file whose reading fails part of the way through, once a checkpoint is due. */
  private record Failing(ExportFile file) implements ExportFile {
    @Override
    public Path path() {
      return file.path();
    }

    @Override
    public Charset charset() {
      return file.charset();
    }

    @Override
    public String preamble() {
      return file.preamble();
    }

    @Override
    public Stream<Row> rows() {
      return file.rows();
    }

    @Override
    public Stream<Part> parts() {
      return file.parts().map(Failing::pass);
    }

    private static Part pass(Part part) {
      String id = part.row().map(Row::id).orElse("");
      if (id.equals("0")) {
        assertThatCode(() -> Thread.sleep(600)).doesNotThrowAnyException();
      }
      require(!id.equals(String.valueOf(USERS - 1)), "stopped");
      return part;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"AUTH0", "FIREBASE"})
  void aStoppedRunResumes(Shape shape) throws IOException {
    String json =
        IntStream.range(0, USERS)
            .mapToObj(id -> "{\"id\":%s,\"hash\":\"%s\",\"salt\":null}".formatted(id, WEAK))
            .collect(Collectors.joining(",", "{\"users\":[", "]}"));
    Path in = Files.writeString(folder.resolve("in.json"), json);
    Path out = folder.resolve("out");
    var columns = new Columns("users[].hash", "id", null, Map.of());
    ExportFile file = shape.open(in, UTF_8, columns, null, null);
    var cheap = Saltmill.builder().profile("default", "argon2id:m=8,t=1,p=1").build();
    var planner = new RowPlanner(cheap, null, Map.of(), null, Goal.UPGRADE, false);
    var screen = new Screen();

    var stopped = new FileUpgrade(new Failing(file), planner, out);
    assertThatThrownBy(() -> stopped.run(Users.HASHER, USERS, "", screen.terminal().err()))
        .hasMessage("stopped");
    assertThat(out).doesNotExist();
    new FileUpgrade(file, planner, out).run(Users.HASHER, USERS, "", screen.terminal().err());

    assertThat(screen.err()).containsPattern("Resuming after [1-9]");
    assertThat(in).hasContent(json);
    RowSource copy =
        shape == Shape.FIREBASE ? Users.csv(out) : shape.open(out, UTF_8, columns, null, null);
    assertThat(copy.rows())
        .allMatch(row -> !row.hash().equals(WEAK) && cheap.verify(PASSWORD, row.hash()).valid())
        .map(Row::id)
        .isEqualTo(IntStream.range(0, USERS).mapToObj(Integer::toString).toList());
  }
}
