package dev.saltmill.service.bulk.csv;

import static dev.saltmill.service.bulk.csv.Backslashes.ESCAPES;
import static dev.saltmill.service.bulk.csv.Backslashes.LITERAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In the texts here, {@code %} stands for a backslash and {@code ~} for a quote. */
class CsvFileTest {
  private static final String HEADER = "id,hash,context,salt,note\n";

  @TempDir Path folder;

  private static String real(String text) {
    return text.replace('%', '\\').replace('~', '"');
  }

  private CsvFile open(String text, @Nullable Backslashes backslashes) throws IOException {
    return new CsvFile(
        Files.writeString(folder.resolve("in.csv"), real(text)),
        UTF_8,
        backslashes,
        new Columns("hash", "id", "context", Map.of("salt", "salt")));
  }

  /** Each row as id|hash|context|salt, or its fault. */
  private List<String> read(String text, @Nullable Backslashes backslashes) throws IOException {
    try (Stream<Row> rows = open(text, backslashes).rows()) {
      return rows.map(CsvFileTest::summary)
          .map(row -> row.replace('\\', '%').replace('"', '~'))
          .toList();
    }
  }

  private static String summary(Row row) {
    String fault = row.fault();
    return fault != null
        ? fault
        : row.id() + "|" + row.hash() + "|" + row.context() + "|" + row.options().get("salt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a%%b,h,c,s,n",
        "i,h%%,c,s,n",
        "i,h,CORP%tom,s,n",
        "i,h,c,s%0,n",
        "i,h,c,~s%%~,n",
        "i,h,c,s%,t,n",
        "i%\nd,h,c,s,n"
      })
  void aValueThatCouldHoldAnEscapeStopsTheRun(String row) {
    assertThatThrownBy(() -> read(HEADER + "1,h,c,s,n\n" + row + "\n", null))
        .hasMessageContainingAll("line 3", "--backslashes escapes", "--backslashes literal");
  }

  @Test
  void backslashesThatCannotMatterBringNoQuestion() throws IOException {
    assertThat(
            read(
                HEADER + "CORP%ann,h%/,c,a%q%n,n\n2,h,c,s,C:%new%\n%N,h,%N,%N,%N\n4,%N,c,s%%,n\n",
                null))
        .containsExactly("CORP%ann|h%/|c|a%q%n", "2|h|c|s", "|h||null", "4||c|s%%");
  }

  @Test
  void eachAnswerReadsEveryColumnItsOwnWay() throws IOException {
    String file = HEADER + "a%%b,h%%,c%t,%%N,n\n%N,h,%N,%N,n\n";

    assertThat(read(file, LITERAL)).containsExactly("a%%b|h%%|c%t|%%N", "%N|h|%N|%N");
    assertThat(read(file, ESCAPES)).containsExactly("a%b|h%|c\t|%N", "|h||null");
  }

  @Test
  void inAnExportWithoutQuotesAQuoteIsText() throws IOException {
    assertThat(
            read(
                HEADER + "1,h, c,~s~,~n\n2,h,c,%b%f%n%r%t%v%0%Z,n\n3,h,c,a%,b%\nc\rd,n\n", ESCAPES))
        .containsExactly("1|h| c|~s~", "2|h|c|\b\f\n\r\t\u000b\0\u001a", "3|h|c|a,b\nc\rd");
  }

  @Test
  void mySqlEscapesInsideQuotes() throws IOException {
    assertThat(read(HEADER + "1,~h~,~c~,~a%~,b%%~,%N\r\n2,~h~,~c~,%N,~n~\r\n", ESCAPES))
        .containsExactly("1|h|c|a~,b%", "2|h|c|null");
  }

  @Test
  void aBackslashThatNoExportWritesRejectsItsRow() throws IOException {
    assertThat(read(HEADER + "1,h,c,a%qb,n\n2,h,c,%101,n\n", ESCAPES))
        .hasSize(2)
        .allMatch(fault -> fault.startsWith("its column salt has a backslash that starts no"));
  }

  @Test
  void aHugeValueRejectsItsRowUnparsed() throws IOException {
    assertThat(read(HEADER + "1," + "$".repeat(100_000) + ",c,s,n\n", null))
        .singleElement()
        .asString()
        .startsWith("its column hash has over 65536 characters");
  }

  @Test
  void aNewHashIsSpelledAsTheFileSpellsValues() throws IOException {
    assertThat(rewritten("1,h,c,s%%,n\n", ESCAPES)).isEqualTo(real("1,m%,t%%~,c,s%%,n\n"));
    assertThat(rewritten("1,~h~,c,s%%,n\n", ESCAPES)).isEqualTo(real("1,~m,t%%%~~,c,s%%,n\n"));
    assertThat(rewritten("1,h,c,s%%,n\n", LITERAL)).isEqualTo(real("1,~m,t%~~~,c,s%%,n\n"));
  }

  private String rewritten(String row, Backslashes backslashes) throws IOException {
    CsvFile file = open(HEADER + row, backslashes);
    try (Stream<ExportFile.Part> parts = file.parts()) {
      return parts.toList().get(1).withHash(real("m,t%~"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,~hash,context,salt\n1,secret,c,s\n",
        "~id,hash,context,salt\n1,~secret~,c,s\n",
        "id;hash;context;~salt\n1;secret;c;s\n",
        "id,hash,context,~salt\n1,secret,c,5~\n"
      })
  void anOpenQuoteInTheHeaderIsNoMissingColumn(String file) {
    assertThatThrownBy(() -> read("Users\n" + file, null))
        .hasMessageContaining("the header at line 2 has a quote that is not closed")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aHeaderThatNeverEndsIsCalledLong() {
    String commas = ",".repeat(CsvLayout.START_CHARS);

    assertThatThrownBy(() -> read("id,hash" + commas, null))
        .hasMessageContaining("the header at line 1 is too long");
    assertThatThrownBy(() -> read(commas + "id,hash", null))
        .hasMessageContaining("first line is too long");
  }
}
