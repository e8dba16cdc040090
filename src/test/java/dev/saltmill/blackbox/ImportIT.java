package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code credentials import} writes only where it is told to. */
@Tag("faults")
class ImportIT {
  private static final String OLD = Users.legacyHash("old");
  private static final String NEW = Users.legacyHash("new");

  @TempDir private Path folder;

  private String importAlice(String hash, String options) throws IOException {
    Files.writeString(folder.resolve("in.csv"), "subject,hash\nalice," + hash + "\n");
    Jar.Result result =
        Jar.in(folder).run(("credentials import --csv in.csv " + options).split(" ", 0));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  @Test
  void asksAboutBackslashesExceptInItsOwnExport() throws IOException {
    Jar jar = Jar.in(folder);
    Files.writeString(
        folder.resolve("in.csv"),
        "subject,hash\nann,%1$s\nCORP\\tom,%1$s\n\\N,%1$s\na\\\\b\\,%1$s\n".formatted(OLD));

    assertThat(jar.run("credentials", "import", "--csv", "in.csv").err())
        .contains("line 3 has a backslash in its column subject");
    assertThat(folder.resolve("data")).doesNotExist();
    jar.run("credentials", "import", "--csv", "in.csv", "--backslashes", "literal");
    jar.run("credentials", "export", "--out", "first.csv");
    Jar other = jar.with("SALTMILL_DATA_DIR", "other");
    assertThat(other.run("credentials", "import", "--csv", "first.csv").status()).isZero();
    other.run("credentials", "export", "--out", "second.csv");

    assertThat(Jar.read(folder.resolve("second.csv")))
        .isEqualTo(Jar.read(folder.resolve("first.csv")))
        .contains("\"CORP\\tom\"", "\"\\N\"", "\"a\\\\b\\\"");
  }

  @Test
  void replacesOnlyWhenAskedAndOnlyInItsTenant() throws IOException {
    importAlice(OLD, "");
    assertThat(importAlice(OLD, "--tenant shop")).contains("Imported 1");
    assertThat(importAlice(NEW, "")).contains("Imported 0", "1 subjects had one");
    assertThat(importAlice(NEW, "--tenant shop --replace")).contains("Imported 1");

    Path export = Files.createFile(folder.resolve("all.csv"));
    Jar.in(folder).run("credentials", "export", "--out", "all.csv");
    assertThat(Files.getPosixFilePermissions(export))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(Files.readString(export).replace("\"", "").lines())
        .containsExactly("tenant,subject,hash", "default,alice," + OLD, "shop,alice," + NEW);
  }
}
