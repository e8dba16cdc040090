package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.Password;
import dev.saltmill.service.bulk.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

@Tag("faults")
class IdentifyTest {
  private static final Set<String> PER_ROW =
      Set.of("salt", "salt2", "credentialData", "rounds", "mem_cost", "salt_separator");
  private static final Set<String> SECRET = Set.of("secret", "signer_key");

  /** From docs/recipes.md. */
  private static final String VBULLETIN = "63db90a4b38e5075b0732a7a4176907f";

  private record Report(boolean matched, String text) {
    /** The first arguments that it printed. */
    String arguments() {
      assertThat(matched).as(text).isTrue();
      return text.lines()
          .filter(line -> line.startsWith("  --format") || line.startsWith("No arguments"))
          .map(line -> line.startsWith("No") ? "" : line)
          .findFirst()
          .orElseThrow();
    }
  }

  private static Report identify(Account account, int seconds) {
    var bytes = new ByteArrayOutputStream();
    var out = new PrintStream(bytes, true, UTF_8);
    var terminal = new Terminal(out, out, Password::of);
    boolean matched = Identify.run(Samples.SALTMILL, account, seconds, terminal);
    String text = bytes.toString(UTF_8);
    account.secrets().values().forEach(secret -> assertThat(text).doesNotContain(secret));
    assertThat(text).doesNotContain(account.password());
    return new Report(matched, text);
  }

  private static Report identify(Account account) {
    return identify(account, Identify.USUAL_SECONDS);
  }

  /** With its salts and secrets alone, under names that do not give their roles away. */
  private static Account blind(JsonNode line) {
    var given = Samples.strings(line.has("extra") ? line.get("extra") : line.path("formatOptions"));
    var columns = new LinkedHashMap<String, String>();
    var secrets = new LinkedHashMap<String, String>();
    given.forEach(
        (option, value) -> {
          if (SECRET.contains(option)) {
            secrets.put("KEY", value);
          } else if (PER_ROW.contains(option)) {
            columns.put(option.matches("salt2?|cred.*") ? "c" + columns.size() : option, value);
          }
        });
    return new Account(
        line.get("hash").asString(), line.get("password").asString(), columns, secrets);
  }

  static Stream<List<JsonNode>> kinds() throws IOException {
    return Samples.lines("migrations").stream()
        .collect(Collectors.groupingBy(line -> line.get("id").asString().replaceAll("-\\d+$", "")))
        .values()
        .stream();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void findsEveryMigration(List<JsonNode> kind) throws IOException {
    for (JsonNode line : kind) {
      Account account = blind(line);
      String arguments = identify(account).arguments();

      assertThat(Samples.verifies(arguments, account, line.get("wrong_password").asString()))
          .as(arguments)
          .isFalse();
      for (Account other : kind.stream().map(IdentifyTest::blind).toList()) {
        if (Trait.missingFrom(other.password())
            .containsAll(Trait.missingFrom(account.password()))) {
          assertThat(Samples.verifies(arguments, other, other.password()))
              .as("%s from %s", arguments, line.get("id"))
              .isTrue();
        }
      }
    }
  }

  /** The second line of a format has low costs, where the format allows them. */
  static Stream<JsonNode> formats() throws IOException {
    return Samples.lines("hashes").stream()
        .filter(line -> line.get("valid").asBoolean() && !line.has("disputed"))
        .filter(line -> line.get("password").asString().length() > 8)
        .collect(Collectors.groupingBy(line -> line.get("format").asString()))
        .values()
        .stream()
        .map(lines -> lines.get(Math.min(1, lines.size() - 1)));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void findsEveryFormat(JsonNode line) throws IOException {
    assertFound(blind(line));
  }

  static Stream<JsonNode> others() throws IOException {
    return Stream.concat(Samples.lines("home-made").stream(), Samples.lines("systems").stream())
        .filter(line -> !line.get("password").asString().equals(Trait.secondPassword()));
  }

  @ParameterizedTest
  @MethodSource("others")
  void findsHomeMadeSchemesAndEverySystem(JsonNode line) throws IOException {
    assertFound(Samples.account(line));
  }

  private static void assertFound(Account account) throws IOException {
    String arguments = identify(account).arguments();

    assertThat(Samples.verifies(arguments, account, account.password())).as(arguments).isTrue();
    assertThat(Samples.verifies(arguments, account, "x" + account.password())).isFalse();
  }

  @Test
  void theSecondPasswordShowsWhatTheFirstCannot() throws IOException {
    Account second =
        Samples.lines("home-made").stream()
            .map(Samples::account)
            .filter(account -> account.password().equals(Trait.secondPassword()))
            .findFirst()
            .orElseThrow();

    assertThat(identify(second).text())
        .contains("bcrypt(html(nfkc(trim($p))))", "over 72 bytes", "80 letters")
        .doesNotContain("beyond ASCII", "normal forms", "quotes", "spaces at", "capitals");
  }

  @Test
  void printsWhatThePageShowsAndWhatIsLeftOpen() throws IOException {
    String page = Files.readString(Samples.ROOT.resolve("docs/systems.md"));
    String shown = page.split("```text\n", -1)[1].split("```", -1)[0];

    assertThat(identify(vbulletin("correct horse", "user_salt")).text())
        .contains(shown, "beyond ASCII", "normal forms", "quotes", "spaces at", "capitals")
        .contains("over 72 bytes", "[" + Trait.secondPassword() + "]");
  }

  @Test
  void aColumnsNameSurvivesTheShell() throws IOException {
    String name = "it's $HOME \"`echo x`\" *";

    assertThat(Samples.words(identify(vbulletin("correct horse", name)).arguments()))
        .endsWith("--format-option-column", "salt=" + name);
  }

  @Test
  void showsEveryMatchWithThePlainestFirst() {
    // RFC 1321's test suite.
    var account =
        new Account(
            "f96b697d7cb7938d525a2f31aaf161d0", "message digest", Map.of("id", "7"), Map.of());

    assertThat(identify(account).text())
        .containsSubsequence("--format hex-md5", "--format joomla-md5", "does not use id");
  }

  @Test
  void stopsAtItsBoundAndSaysWhatToTry() {
    Report report = identify(vbulletin("wrong horse", "user_salt"), 1);

    assertThat(report.matched()).isFalse();
    assertThat(report.text()).contains("Nothing matches", "Raise --seconds", "--secret-env");
  }

  @Test
  void refusesWhatCannotBeATestAccount() {
    assertThatThrownBy(() -> identify(new Account("!", "correct horse", Map.of(), Map.of())))
        .hasMessageContaining("lock marker");
    assertThatThrownBy(() -> identify(vbulletin("x".repeat(5000), "salt")))
        .hasMessageContaining("over the limit");
    String dear = "$2b$31$CCCCCCCCCCCCCCCCCCCCC.E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW";
    assertThatThrownBy(() -> identify(new Account(dear, "correct horse", Map.of(), Map.of())))
        .hasMessageContaining("units of work");
  }

  private static Account vbulletin(String password, String column) {
    return new Account(VBULLETIN, password, Map.of(column, "NaCl"), Map.of());
  }
}
