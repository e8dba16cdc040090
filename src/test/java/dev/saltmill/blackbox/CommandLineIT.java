package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class CommandLineIT {
  private static final String BCRYPT =
      "$2b$04$.OC/.OC/.OC/.OC/.OC/.OTDCgYuQlTXCUtR9CRsLPDlWCfEqSuE.";

  @TempDir Path folder;
  private Jar jar;

  @BeforeEach
  void prepare() {
    jar = Jar.in(folder);
  }

  @Test
  void hashThenVerifyWithTheirExitStatuses() {
    Jar.Result hashed = jar.pipe(" caf\u00e9 \n", "hash");
    String hash = hashed.out().strip();

    assertThat(hashed.err()).isEmpty();
    assertThat(hash).startsWith("$argon2id$v=19$m=65536,t=3,p=1$").hasSize(97);
    assertThat(jar.with("LANG", "C").pipe("\ufeff caf\u00e9 \r\n\r\n", "verify", hash))
        .isEqualTo(new Jar.Result(0, "valid\n", ""));
    assertThat(jar.pipe("caf\u00e9", "verify", hash)).isEqualTo(new Jar.Result(1, "invalid\n", ""));
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void verifyOffersAReplacementOnTheProfileFromASettingsFile() throws IOException {
    Files.writeString(
        folder.resolve("application.properties"), "saltmill.profiles.mine=argon2id:m=64,t=1,p=1");

    assertThat(jar.pipe("correct horse", "verify", BCRYPT, "--profile", "mine").out())
        .startsWith("valid\nupgraded hash: $argon2id$v=19$m=64,t=1,p=1$");
  }

  @Test
  void inspectSpeaksToPeopleAndPrograms() {
    assertThat(jar.run("inspect", BCRYPT).out()).contains("bcrypt cost=4 (legacy", "does not meet");
    assertThat(
            JsonMapper.shared()
                .readTree(jar.run("inspect", "--json", BCRYPT, "--profile", "bcrypt:cost=4").out())
                .get("meetsProfile")
                .booleanValue())
        .isTrue();
  }

  @Test
  void mistakesGetStatusTwoAndARemedy() {
    Map<String, Jar.Result> results =
        Map.of(
            "never an argument",
            jar.run("hash", "hunter2"),
            "unknown option --password",
            jar.run("hash", "--password=hunter2"),
            "no password was given",
            jar.run("hash"),
            "several lines",
            jar.pipe("hunter2\nhunter2\n", "hash"),
            "no known format",
            jar.pipe("x", "verify", "hunter2"),
            "single quotes",
            jar.run("inspect", "{bcrypt}a0.hunter2"),
            "saltmill.workers",
            jar.pipe("x", "hash", "--saltmill.workers=many"),
            "server.port",
            jar.with("SERVER_PORT", "http").run("serve"),
            "cannot connect",
            jar.run(
                "audit",
                "--jdbc",
                "jdbc:postgresql://127.0.0.1:1?password=hunter2",
                "--table",
                "t",
                "--column",
                "c"),
            "--help",
            jar.run());

    results.forEach(
        (expected, result) -> {
          assertThat(result.status()).as(expected).isEqualTo(2);
          assertThat(result.err()).contains(expected).doesNotContain("hunter2", "\tat ");
        });
  }

  @Test
  void anUnknownEncodingIsNamedWithoutJavasWords() {
    assertThat(jar.run("audit", "--encoding", "ansi").err())
        .contains("there is no encoding ansi")
        .doesNotContain("Exception");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void textThatTheLocaleWouldGarbleIsRefused() {
    // Through a shell, because this JVM's own locale may not be able to pass the bytes.
    for (String slip :
        List.of(
            "\"$@\" --context $name",
            "SALTMILL_DATA_DIR=$name \"$@\"",
            "mkdir $name; trap 'cd ..; rmdir $name' EXIT; cd $name; \"$@\"")) {
      List<String> shell = List.of("sh", "-c", "name=$(printf 'zo\\303\\251'); " + slip, "sh");
      Jar.Result result = jar.with("LANG", "C").startThrough(shell, "hunter2", "hash").await();

      assertThat(result.status()).as(slip).isEqualTo(2);
      assertThat(result.err()).as(slip).contains("LC_ALL=C.UTF-8").doesNotContain("\tat ");
    }
  }

  @Test
  void helpShowsAnExampleAndTheExitStatuses() {
    assertThat(jar.run("verify", "--help").out())
        .contains("saltmill verify '$argon2id", "--profile", "Exit status");
  }
}
