package dev.saltmill.service.bulk.shapes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineShapesTest {
  @TempDir private Path folder;

  private ExportFile open(Shape shape, String text) throws IOException {
    return new Samples(folder).open(shape, text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void colonFilesKeepAllButTheirHashes(String end) throws IOException {
    String text =
        "\ufeffOLDE:OLD1 \n\n # note\n+@nis::::\nbo : OLD1:19811:0:::\nstray\ncy:"
            .replace("\n", end);
    ExportFile file = open(Shape.SHADOW, text);

    assertThat(Samples.rowsOf(file)).hasSize(4).containsSubsequence("OLDE=OLD1", "bo=OLD1", "cy=");
    assertThat(Samples.rowsOf(file).get(2)).startsWith("line 6: ");
    assertThat(Samples.copyOf(file, "new")).isEqualTo(text.replace("OLD1", "new"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void ldifIsUnfoldedAndFoldedAgain(String end) throws IOException {
    String template =
        """
        version: 1
        # a comment that is
         folded: too
        dn: uid=ann,dc=x
        UID:: w6Rubg==
        userPassword;binary:: %s
        sn: A

        dn: uid=bo,dc=x
        userpassword: %s
        uid: b
         o

        search: 2
        result: 0 Success
        """;
    ExportFile file = open(Shape.LDIF, template.formatted("T0\n xE", "O\n LD").replace("\n", end));

    assertThat(Samples.rowsOf(file)).containsExactly("änn=OLD", "bo=OLD");
    String hash = "a".repeat(120);
    String base64 = "YWFh".repeat(40);
    String folded =
        base64.substring(0, 54) + "\n " + base64.substring(54, 129) + "\n " + base64.substring(129);
    assertThat(Samples.copyOf(file, hash))
        .isEqualTo(template.formatted(folded, hash).replace("\n", end));
  }

  @ParameterizedTest
  @CsvSource({
    "userPassword: SECRET|userPassword: b, several values",
    "userPassword:< file:SECRET, is not opened",
    "userPassword:: SECRET!, at line 3 is not the Base64",
    "changetype: modify|delete: userPassword|userPassword: SECRET|-, a change to an entry"
  })
  void aDoubtfulEntryIsLeft(String lines, String fault) throws IOException {
    List<String> rows =
        Samples.rowsOf(open(Shape.LDIF, "dn: a\nuid: a\n" + lines.replace('|', '\n')));

    assertThat(rows)
        .singleElement()
        .asString()
        .contains("line 1: ", fault)
        .doesNotContain("SECRET");
  }

  @ParameterizedTest
  @CsvSource({
    "LDIF, dn: a|SECRET, line 2 is not LDIF",
    "LDIF, dn: a|dn: b, line 2 starts an entry",
    "LDIF, dn: a||userPassword: SECRET, line 3 has a password",
    "LDIF, dn: a|uid: a, no account in the file has userPassword",
    "LDIF, dn: a||result: 4 Size limit exceeded, line 3 says that the search failed",
    "HTPASSWD, a:b|c~:~SECRET, line 2 has a NUL",
    "SHADOW, '', is empty",
    "COPY, 'COPY a (id, hash) FROM stdin;|\\.|COPY b (id, hash) FROM stdin;|', line 3 starts a"
        + " second"
  })
  void aFileThatCannotBeTrustedStopsTheRun(Shape shape, String lines, String message) {
    assertThatThrownBy(
            () -> Samples.rowsOf(open(shape, lines.replace('|', '\n').replace('~', '\0'))))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("SECRET");
  }

  @Test
  void linesAndEntriesAreBounded() {
    assertThatThrownBy(() -> Samples.rowsOf(open(Shape.HTPASSWD, "\n" + "x".repeat(9 << 20))))
        .hasMessageContaining("line 2 is too long");
    String entry = "dn: a\n" + (" " + "x".repeat(1 << 20) + "\n").repeat(9);
    assertThatThrownBy(() -> Samples.rowsOf(open(Shape.LDIF, entry)))
        .hasMessageContaining("entry at line 1 is too long");
  }

  private static String firebaseUser(String id, String hash, String name) {
    return id
        + ",,true,"
        + hash
        + ",c2FsdA==,"
        + name
        + ",".repeat(18)
        + "1710000000000,,,false,,\n";
  }

  @Test
  void aQuoteInAFirebaseDisplayNameHidesNobody() throws IOException {
    String hash = "h".repeat(86) + "==";
    String csv =
        firebaseUser("a|1", hash, "Al \"x")
            + firebaseUser("b", "", "\"\"Bo\", Jr\"")
            + firebaseUser("\"c\"", hash, "").replace(',', ';')
            + firebaseUser("d,x", hash, "");

    List<String> rows = Samples.rowsOf(open(Shape.FIREBASE, csv));
    assertThat(rows).hasSize(4).startsWith("a|1=" + hash, "b=", "c=" + hash);
    assertThat(rows.get(3)).startsWith("line 4: ");
  }

  @Test
  void aLineBreakInAFirebaseDisplayNameStopsTheRun() throws IOException {
    String forged = "\nilse,,true," + "h".repeat(86) + ",c2FsdA==,y";
    for (String name :
        List.of(
            "\"x" + forged + "\"",
            "\"x" + ",".repeat(30) + forged + "\"",
            "x" + (",".repeat(30) + forged).replace(',', ';'))) {
      ExportFile file = open(Shape.FIREBASE, firebaseUser("a", "", name));

      assertThatThrownBy(() -> Samples.rowsOf(file)).hasMessageContainingAll("line 1 ", "as JSON");
    }
  }

  @Test
  void firebasesCsvHoldsOnlyFirebasesHashes() throws IOException {
    String csv =
        firebaseUser("a", "$1$abc$y.lE675/ZecAVfb8Kf4dx1", "")
            + firebaseUser("b", "{SSHA}" + "A".repeat(80) + "==", "");

    assertThat(Samples.rowsOf(open(Shape.FIREBASE, csv)))
        .hasSize(2)
        .allMatch(row -> row.contains("not one of Firebase's"));
  }

  @Test
  void theAdviceForABadBackslashInCopyNamesAShapeThatTakesIt() throws IOException {
    assertThat(Samples.rowsOf(open(Shape.COPY, "id\thash\nCORP\\ann\tOLD\n")).get(0))
        .endsWith("--from csv with --backslashes literal");
  }

  @Test
  void copyNeedsNoHeader() throws IOException {
    String text = "CORP\\\\ann\tOLD\nbo\t\\N\n\\.\n";
    ExportFile file = new Samples(folder).open(Shape.COPY, text, "2", "1");
    assertThat(Samples.rowsOf(file)).containsExactly("CORP\\ann=OLD", "bo=");

    String dump =
        "--\nSET x = 0;\n\nCOPY public.users (id, \"hash\") FROM stdin;\n"
            + text
            + "\nSELECT\t1;\n";
    file = open(Shape.COPY, dump);
    assertThat(Samples.rowsOf(file)).containsExactly("CORP\\ann=OLD", "bo=");
    assertThat(Samples.copyOf(file, "a,b")).isEqualTo(dump.replace("OLD", "a,b"));
  }
}
