package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CsvUpgradeIT {
  private static final String FAST = "--profile=argon2id:m=8,t=1,p=1 ";
  private static final String HASH = Users.legacyHash("pw");

  @TempDir static Path serverFolder;
  @AutoClose static Server server;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    server = Server.start(Jar.in(serverFolder).cheap());
  }

  private Jar.Running start(String input, String command) {
    return Jar.in(folder)
        .start(input, (command + " --csv in.csv --column password_hash").split(" +", 0));
  }

  private Jar.Result run(String command) {
    return start("", command).await();
  }

  private void write(String text) throws IOException {
    Files.writeString(folder.resolve("in.csv"), text);
  }

  private Map<String, String> hashByPassword() throws IOException {
    try (var parser =
        CSVParser.parse(
            folder.resolve("out.csv"), UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return parser.stream()
          .collect(Collectors.toMap(row -> row.get("clear"), row -> row.get("password_hash")));
    }
  }

  /** {@code <>} stands for a hash; in the output it has quotes where the delimiter is a comma. */
  @SuppressWarnings("StringConcatToTextBlock") // A text block would hide the line endings.
  static Stream<Arguments> everythingButTheHashIsKept() {
    return Stream.of(
        Arguments.of(
            "UTF-8",
            "\ufeffid,password_hash,note\r\n"
                + "1,\"<>\",\"two\r\n"
                + "lines, \"\"quoted\"\"\"\r\n\r\n"
                + ",,\r\n"
                + "2,\"<>\",=1+1"),
        Arguments.of(
            "UTF-8",
            "Users, \"all\" of them\n"
                + "sep=;\n\n"
                + " Name ; Password Hash \n"
                + "\"a;\"\"b\";<>\n"
                + "5\" tall;\"<>\" \n"),
        Arguments.of("UTF-8", "id, note, password_hash\r1, \"a, b\" , \"<>\"\r"),
        Arguments.of("windows-1252", "name|PASSWORD_HASH\nZo\u00eb \u20ac|<>\n"),
        Arguments.of("UTF-16LE", "\ufeffname\tx\tpassword_hash\r\n\u6625\t\t<>\r\n"));
  }

  @ParameterizedTest
  @MethodSource
  void everythingButTheHashIsKept(String encoding, String template) throws IOException {
    Charset charset = Charset.forName(encoding);
    Files.writeString(folder.resolve("in.csv"), template.replace("<>", HASH), charset);

    Jar.Result result =
        run("upgrade --out out.csv --prefix {saltmill} " + FAST + "--encoding " + encoding);

    assertThat(result.status()).as(result.err()).isZero();
    Matcher hashes =
        Pattern.compile("\\{saltmill}\\$saltmill\\$[\\w$=,+/-]+")
            .matcher(Files.readString(folder.resolve("out.csv"), charset));
    assertThat(hashes.replaceAll("<>")).isEqualTo(template);
    hashes
        .reset()
        .results()
        .forEach(hash -> Users.assertSignIn(server.api(), Map.of("pw", hash.group())));
  }

  @Test
  @Tag("faults")
  void aKilledRunLeavesNoOutputAndResumes() throws IOException {
    int rows = 1000;
    write(
        IntStream.range(0, rows)
            .mapToObj(n -> Users.password(n) + "," + Users.legacyHash(Users.password(n)) + "\n")
            .collect(Collectors.joining("", "clear,password_hash\n", "")));
    String command = "upgrade --out out.csv --profile=argon2id:m=4096,t=4,p=1";
    Path state = folder.resolve("out.csv.partial.state");

    Jar.Running first = start("", command + " --threads 1");
    Jar.await(
        "a checkpoint", () -> Files.exists(state) && !Jar.read(state).contains("\"upgraded\":0"));
    first.kill();
    assertThat(folder.resolve("out.csv")).doesNotExist();
    Files.writeString(folder.resolve("out.csv.partial"), "torn", StandardOpenOption.APPEND);
    Jar.Result second = run(command);

    assertThat(second.err()).contains("Resuming after");
    assertThat(second.out()).startsWith("Upgraded 1000 of 1000");
    assertThat(hashByPassword())
        .hasSize(rows)
        .allSatisfy((password, hash) -> assertThat(hash).startsWith("$saltmill$"));
    Users.assertSignIn(server.api(), hashByPassword());
    assertThat(state).doesNotExist();
  }

  @Test
  void saltsComeFromAColumnExactly() throws IOException {
    write(
        "id,clear,salt,password_hash\n1,a,x,%s\n2,b, y ,%s\n"
            .formatted(DigestUtils.md5Hex("ax"), DigestUtils.md5Hex("b y ")));
    String command =
        "upgrade --out out.csv "
            + FAST
            + "--format salted-digest --format-option algorithm=md5 --format-option"
            + " order=password-salt --format-option-column salt=salt --check-id 1";

    assertThat(start("wrong", command).await().status()).isEqualTo(2);
    assertThat(folder.resolve("out.csv")).doesNotExist();
    assertThat(start("a", command).await().status()).isZero();
    Users.assertSignIn(server.api(), hashByPassword());
  }

  /** PostgreSQL 15 wrote the file with COPY TO. Two of its salts hold a backslash. */
  @Test
  void aCopyExportIsUpgradedOnlyOnceItsBackslashesAreExplained() throws IOException {
    Path input = Jar.ROOT.resolve("testdata/corpus/pgcopy.tsv");
    Files.copy(input, folder.resolve("in.tsv"));
    List<String> passwords =
        List.of(
            "Wicket-heron-7133",
            "Anvil-pi\u00f1ata \u6c34\u8eca-5778",
            "Plover-cobalt-4672",
            "Ferret-cr\u00e8me \ud83e\udd89-5006");
    String command =
        "upgrade --csv in.tsv --out out.tsv --column hash --id-column login --check-id ilse.varga "
            + FAST
            + "--format salted-digest --format-option algorithm=md5 --format-option"
            + " order=password-salt --format-option-column salt=salt";

    Jar.Result asked = Jar.in(folder).pipe(passwords.get(0), command.split(" ", 0));
    assertThat(asked.status()).isEqualTo(2);
    assertThat(asked.err()).contains("line 3 has a backslash in its column salt");
    assertThat(folder).isDirectoryNotContaining("glob:**/out.tsv*");
    Jar.Result answered =
        Jar.in(folder).pipe(passwords.get(0), (command + " --backslashes escapes").split(" ", 0));

    assertThat(answered.status()).as(answered.err()).isZero();
    List<String> output = Files.readAllLines(folder.resolve("out.tsv"));
    for (int i = 0; i < passwords.size(); i++) {
      Users.assertSignIn(
          server.api(), Map.of(passwords.get(i), output.get(i + 1).split("\t", 0)[1]));
    }
    assertThat(output.stream().map(line -> line.replaceFirst("\\$saltmill\\$\\S+", "")))
        .containsExactlyElementsOf(Jar.read(input).replaceAll("[0-9a-f]{32}", "").lines().toList());
  }

  @Test
  void auditTellsTheWidthWithAPrefixAndTheLeastTimeOfAWrongAnswer() throws IOException {
    String absurd = "$2b$16$.OC/.OC/.OC/.OC/.OC/.OTDCgYuQlTXCUtR9CRsLPDlWCfEqSuE.";
    write("password_hash\n%s\n%s\n%s\n".formatted(HASH, absurd.replace("$16", "$08"), absurd));

    JsonNode json = JsonMapper.shared().readTree(run("audit --json " + FAST).out());
    String text = run("audit " + FAST).out();
    run("upgrade --out out.csv --prefix {saltmill} " + FAST);

    int written =
        Jar.read(folder.resolve("out.csv")).lines().mapToInt(String::length).max().orElseThrow()
            - "\"\"".length();
    assertThat(json.get("longestUpgradeWithPrefix").intValue()).isEqualTo(written);
    assertThat(json.at("/leastWrongTimeBasis/outliers").findValuesAsString("place"))
        .containsExactly("line 4");
    assertThat(json.get("leastWrongTime").stringValue()).matches("[1-9][0-9]*0ms");
    assertThat(text)
        .contains(
            "or " + written + " with --prefix",
            "set SALTMILL_THROTTLE_LEAST_WRONG_TIME=",
            "bcrypt cost=16 (line 4): by its price");
  }

  @Test
  @Tag("faults")
  void hugeRowsAndManyLargeOnesFitInASmallHeap() throws IOException {
    Jar small = Jar.in(folder).cheap().with("JDK_JAVA_OPTIONS", "-Xmx128m");
    for (String filler : List.of(",", "\u6c34")) {
      write("subject,hash\n" + filler.repeat(20_000_000) + "\n");

      Jar.Result result = small.run("credentials", "import", "--csv", "in.csv");

      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains("line 2 is too long").doesNotContain("quote", "java.");
    }
    String photo = HASH + "," + "x".repeat(200_000) + "\n";
    write("hash,photo\n" + ",".repeat(10_000_000) + "\n" + photo.repeat(700));

    assertThat(
            small
                .run(("upgrade " + FAST + "--csv in.csv --column hash --out o").split(" ", 0))
                .out())
        .startsWith("Upgraded 700 of 700");
  }

  @Test
  void aMissingOrShiftedSaltIsNeverWrappedIn() throws IOException {
    String hash = DigestUtils.md5Hex("ax");
    write(
        "Password hash\nid,password_hash,salt,note\n1,%1$s,x,\n2,%1$s,NULL,\n3,%1$s,a,b,\n"
            .formatted(hash));

    Jar.Result result =
        start(
                "a",
                "upgrade --out out.csv "
                    + FAST
                    + "--format salted-digest --format-option algorithm=md5 --format-option"
                    + " order=password-salt --format-option-column salt=salt --check-id 1")
            .await();

    assertThat(result.out()).startsWith("Upgraded 1 of 3");
    assertThat(result.err())
        .contains(
            "line 4 stays as it is: the format option salt is missing",
            "line 5 stays as it is: the row has 5 fields");
  }

  @Test
  void theTestAccountMayBeInAnyFormatThatTheNamedOneReads() throws IOException {
    write(
        """
        id,password_hash
        1,ADkrXz3zR+H7elf1qGefAYQW7A7B9uh9yY3TxyVnRsDUpmF5W97DsfFknj/cRufKHA==
        """);
    String version2UnderTheNameOf3 =
        "--format aspnet-identity-v3 --format-option normalization=nfc --check-id 1";

    assertThat(
            start("Thistle-amber-2368", "upgrade --out out.csv " + FAST + version2UnderTheNameOf3)
                .await()
                .out())
        .startsWith("Upgraded 1 of 1");
  }

  @Test
  void wordPressHashesBringAWarningAboutItsLoginForm() throws IOException {
    write("password_hash\n$P$5MuIBqB9f8n2xfXqOVn8wN1e0i8ZIc.\n");

    assertThat(run("audit " + FAST).err()).contains("login_form=true");
  }

  @Test
  void auditAndUpgradeAgreeOnEveryKindOfRow() throws IOException {
    String strong =
        "$argon2id$v=19$m=1024,t=2,p=1$qzIDTxf8a9y1DOIaXDqstg$D/HVLq2paW6SFNtQJgpG0xv8USAn4+2mGddbQVcjjSA";
    String kept = "\"3\n\",\"%s\"\n4,!\n5,\n6,Hunter2\n7,%s\n".formatted(strong, strong);
    write("id,password_hash\n1,%s\n2,%s\n".formatted(HASH, HASH) + kept);

    Jar.Result text = run("audit " + FAST);
    JsonNode json = JsonMapper.shared().readTree(run("audit --json " + FAST).out());
    Jar.Result upgrade = run("upgrade --out out.csv " + FAST);

    assertThat(List.of(text.status(), upgrade.status())).containsOnly(1);
    assertThat(text.out())
        .containsPattern("2 +django-md5 +no +md5")
        .contains("line 8: the hash is in no known format", "line 9: the row has 4 fields");
    assertThat(
            Stream.of("rows", "toUpgrade", "meetProfile", "locked", "empty", "unreadable")
                .map(name -> json.get(name).intValue()))
        .containsExactly(7, 2, 1, 1, 1, 2);
    assertThat(json.get("unreadableRows").findValuesAsString("place"))
        .containsExactly("line 8", "line 9");
    String output = Files.readString(folder.resolve("out.csv"));
    assertThat(output).endsWith(kept);
    assertThat(output.lines().toList().get(1))
        .hasSize("1,\"\"".length() + json.get("longestUpgrade").intValue());
    assertThat(text.out() + json + upgrade.err()).doesNotContain("Hunter2", "qzIDTxf8a9y1");
  }

  @Test
  void aFileThatCannotBeReadGetsItsCauseAndNoOutput() throws IOException {
    Map<String, byte[]> files =
        Map.of(
            "no header with a column password_hash", ("1," + HASH).getBytes(UTF_8),
            "line 3 has a quote that is not closed",
                ("id,password_hash\n1,x\n2,\"" + HASH + "\n").getBytes(UTF_8),
            "--encoding", "name,password_hash\nZo\u00eb,x\n".getBytes(ISO_8859_1),
            "several columns", "password_hash,password_hash\n".getBytes(UTF_8));
    for (var file : files.entrySet()) {
      Files.write(folder.resolve("in.csv"), file.getValue());

      Jar.Result result = run("upgrade --out out.csv");

      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains(file.getKey()).doesNotContain(HASH);
      assertThat(folder.resolve("out.csv")).doesNotExist();
    }
    write("password_hash\n");
    assertThat(run("upgrade --out ./in.csv").err()).contains("other than the input");
    Files.createLink(folder.resolve("x.partial"), folder.resolve("in.csv"));
    assertThat(run("upgrade --out x").err()).contains("other than the input");
  }
}
