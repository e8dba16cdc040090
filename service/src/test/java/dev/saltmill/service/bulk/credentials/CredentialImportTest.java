package dev.saltmill.service.bulk.credentials;

import static dev.saltmill.service.bulk.Users.BARE_MD5;
import static dev.saltmill.service.bulk.Users.PASSWORD;
import static dev.saltmill.service.bulk.Users.SALTMILL;
import static dev.saltmill.service.bulk.Users.WEAK;
import static dev.saltmill.service.bulk.Users.hashesOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.bulk.Screen;
import dev.saltmill.service.bulk.Users;
import dev.saltmill.service.bulk.credentials.CredentialImport.Totals;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.bulk.shapes.Shape;
import dev.saltmill.service.settings.DatabaseSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CredentialImportTest {
  @TempDir private Path folder;
  private final Screen screen = new Screen();

  private DatabaseSettings database(String name) {
    Path file = folder.resolve(name);
    return new DatabaseSettings("jdbc:sqlite:" + file.toUri(), null, null, file);
  }

  private Totals load(RowSource source, String database, boolean replace) {
    var planner = new RowPlanner(SALTMILL, null, Map.of(), null, Goal.UPGRADE, true);
    return new CredentialImport(
            planner, new CredentialImport.Request("shop", replace), screen.terminal())
        .run(source, database(database));
  }

  private RowSource csv(String text) throws IOException {
    return Users.csv(Files.writeString(folder.resolve("in.csv"), text));
  }

  @ParameterizedTest
  @EnumSource
  void readableRowsAreStoredAndTheRestAreCounted(Users kind) throws IOException {
    try (RowSource source = kind.create(folder, WEAK, "", BARE_MD5)) {
      assertThat(load(source, "store.db", false)).isEqualTo(new Totals(1, 0, 1, 1));
    }

    try (RowSource store = StoredCredentials.open(database("store.db"))) {
      assertThat(SALTMILL.verify(PASSWORD, store.find("shop/1").orElseThrow().hash()).valid())
          .isTrue();
    }
    assertThat(screen.err()).contains("is not imported").doesNotContain(BARE_MD5);
  }

  @Test
  void aCredentialIsReplacedOnlyOnRequest() throws IOException {
    load(Users.CSV.create(folder, WEAK), "store.db", false);
    RowSource later = Users.CSV.create(folder, SALTMILL.hash("another"));

    try (RowSource store = StoredCredentials.open(database("store.db"))) {
      assertThat(load(later, "store.db", false)).isEqualTo(new Totals(0, 1, 0, 0));
      assertThat(SALTMILL.verify(PASSWORD, hashesOf(store).get(0)).valid()).isTrue();
      assertThat(load(later, "store.db", true)).isEqualTo(new Totals(1, 0, 0, 0));
      assertThat(SALTMILL.verify("another", hashesOf(store).get(0)).valid()).isTrue();
    }
  }

  @Test
  void aFileThatFailsLateStoresNothing() throws IOException {
    RowSource source = csv("id,hash\n" + ("1," + WEAK + "\n").repeat(600) + "CORP\\tom," + WEAK);

    assertThatThrownBy(() -> load(source, "store.db", false)).hasMessageContaining("--backslashes");
    assertThat(folder.resolve("store.db")).doesNotExist();
  }

  private ExportFile shaped(Shape shape, String text, String hash, String id) throws IOException {
    Path file = Files.writeString(folder.resolve("export"), text);
    return shape.open(file, UTF_8, new Columns(hash, id, null, Map.of()), null, null);
  }

  private List<String> storedIds() throws IOException {
    try (RowSource store = StoredCredentials.open(database("store.db"))) {
      return store.rows().map(Row::id).toList();
    }
  }

  @Test
  void anExportThatGivesOneSubjectTwoHashesStoresNothing() throws IOException {
    String text = "sam:" + WEAK + "\nann:" + WEAK + "\nann:" + WEAK + "\nsam:" + SALTMILL.hash("b");
    RowSource source = shaped(Shape.HTPASSWD, text, "hash", "user");

    assertThatThrownBy(() -> load(source, "store.db", true))
        .hasMessageStartingWith("line 1 and line 4 give one subject different hashes");
    assertThat(folder.resolve("store.db")).doesNotExist();
  }

  @Test
  void aSubjectThatACsvFileRepeatsIsReported() throws IOException {
    RowSource source = csv("id,hash\nsam," + WEAK + "\nsam,\"" + SALTMILL.hash("b") + "\"\nsam,\n");

    assertThat(load(source, "store.db", false)).isEqualTo(new Totals(1, 1, 0, 1));
    assertThat(screen.err()).contains("line 2 and line 3", "the first").doesNotContain("line 4");
  }

  @Test
  void repeatsAreFoundOverSeveralPassesAndSharedSlotsAreNoRepeats() throws IOException {
    String rows =
        IntStream.range(0, 103)
            .mapToObj(n -> (n % 100) + ",h" + n + "\n")
            .collect(Collectors.joining());
    var found = new ArrayList<String>();

    new RepeatedSubjects(csv("id,hash\n" + rows), Row::id, 16, 3)
        .find((first, later) -> found.add(first + ", " + later));

    assertThat(found)
        .containsExactlyInAnyOrder("line 2, line 102", "line 3, line 103", "line 4, line 104");
  }

  @Test
  void anApostropheInCopyIsPartOfTheSubject() throws IOException {
    String text = "id\thash\n'-bob\t" + WEAK + "\n-bob\t" + WEAK + "\n";
    load(shaped(Shape.COPY, text, "hash", "id"), "store.db", false);

    assertThat(storedIds()).containsExactlyInAnyOrder("shop/'-bob", "shop/-bob");
  }

  @Test
  void aListOfHashesImportsUnderTheIdsThatItWasReadWith() throws IOException {
    List<String> ids = List.of("'-bob", "-bob", "''=x", "'tis", " pad ", "wide\u2003");
    String users =
        ids.stream()
            .map(id -> "{\"id\":\"" + id + "\",\"hash\":\"x\",\"salt\":\"\"}")
            .collect(Collectors.joining(",", "{\"users\":[", "]}"));
    ExportFile list = shaped(Shape.FIREBASE, users, "hash", "id");
    try (Stream<ExportFile.Part> parts = list.parts()) {
      String rows = parts.map(part -> part.withHash(WEAK)).collect(Collectors.joining());
      load(csv(list.preamble() + rows), "store.db", false);
    }

    assertThat(storedIds())
        .containsExactlyInAnyOrderElementsOf(ids.stream().map(id -> "shop/" + id).toList());
  }

  @Test
  void anExportComesBackWholeAndHoldsNoFormula() throws IOException {
    load(csv("id,hash\n=1+1," + WEAK + "\n'tis," + WEAK), "first.db", false);
    Path out = folder.resolve("out.csv");
    try (RowSource store = StoredCredentials.open(database("first.db"))) {
      assertThat(CredentialExport.run(store, out)).isEqualTo(2);
    }
    var columns = new Columns("hash", "subject", null, Map.of(CredentialImport.TENANT, "tenant"));
    load(new CsvFile(out, UTF_8, null, columns), "second.db", false);

    assertThat(out).content().contains("\"'=1+1\"");
    try (RowSource store = StoredCredentials.open(database("second.db"))) {
      assertThat(store.rows()).map(Row::id).containsExactly("shop/'tis", "shop/=1+1");
    }
  }
}
