package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the commands say and do about the contexts and tenants of peppered hashes. */
class BindingCommandsIT {
  private static final String WEAK = Users.legacyHash("pw");
  private static final String LOCKOUT = "out of every caller that sends no context";

  @TempDir static Path folder;
  private static Jar keyed;
  private static Jar.Result binding;

  @BeforeAll
  static void bindTwoRows() throws IOException {
    Jar jar = Keys.in(Jar.in(folder).cheap(), "pepper.p12");
    keyed = Keys.active(jar, Keys.add(jar));
    Files.writeString(folder.resolve("weak"), "id;hash\n1;%1$s\n2;%1$s\n".formatted(WEAK));
    binding = run(keyed, "upgrade --csv weak --out bound");
  }

  private static Jar.Result run(Jar jar, String command) {
    return jar.run((command + " --column hash --context-column id").split(" ", 0));
  }

  private static String firstHash(String file) {
    return Jar.read(folder.resolve(file)).lines().toList().get(1).substring("1;".length());
  }

  private static JsonNode json(Jar.Result result) {
    return JsonMapper.shared().readTree(result.out());
  }

  @Test
  void upgradeSaysWhomBindingLocksOutBeforeItWrites() {
    String table = "jdbc:sqlite:" + folder.resolve("users.db");
    var sql = new Sql(table);
    sql.execute("CREATE TABLE users (id INTEGER PRIMARY KEY, hash VARCHAR(255))");
    sql.execute("INSERT INTO users VALUES (1, '" + WEAK + "')");

    assertThat(binding.status()).isZero();
    assertThat(binding.err()).containsSubsequence("binds 2 rows", LOCKOUT, "2 of 2 rows");
    assertThat(run(keyed, "upgrade --table users --jdbc " + table).err()).contains(LOCKOUT);
    assertThat(run(keyed, "upgrade --csv bound --out again").err()).doesNotContain(LOCKOUT);
  }

  @Test
  void auditFindsACopiedHashOrSaysThatItCouldNotLook() throws IOException {
    Files.writeString(
        folder.resolve("copied"), "id;hash\n1;%1$s\n2;%1$s\n".formatted(firstHash("bound")));

    Jar.Result withKey = run(keyed, "audit --json --csv copied");
    Jar.Result without = run(Jar.in(folder).cheap(), "audit --json --csv copied");

    assertThat(withKey.status()).isOne();
    assertThat(json(withKey).get("unreadableRows").findValuesAsString("place"))
        .containsExactly("line 3");
    assertThat(json(withKey).at("/unreadableRows/0/code").stringValue())
        .isEqualTo("pepper_mismatch");
    assertThat(json(withKey).get("pepperUnchecked").intValue()).isZero();
    assertThat(without.status()).isZero();
    assertThat(json(without).get("pepperUnchecked").intValue()).isEqualTo(2);
    assertThat(without.err()).contains("2 peppered rows were not checked", "needs the pepper key");
  }

  @Test
  void bindingToATenantNeedsItsNameAndNoOtherOpens() throws IOException {
    Jar jar = keyed.with("SALTMILL_PEPPER_BIND_TENANT", "true");

    assertThat(
            List.of(
                run(jar, "upgrade --csv bound --out shop"), jar.pipe("pw", "hash", "--context=1")))
        .allMatch(result -> result.status() == 2 && result.err().contains("pass --tenant"));
    assertThat(folder.resolve("shop")).doesNotExist();
    assertThat(run(jar, "audit --csv bound --tenant shop").out())
        .contains(" 2  bound to a context without its tenant");
    assertThat(run(jar, "upgrade --csv bound --out shop --tenant shop").err())
        .contains("binds 2 rows to the tenant shop", "--check-id cannot show");
    String hash = firstHash("shop");

    assertThat(jar.pipe("pw", "verify", hash, "--context=1", "--tenant=shop").status()).isZero();
    assertThat(jar.pipe("pw", "verify", hash, "--context=1", "--tenant=blog").err())
        .contains("does not open");
    assertThat(jar.run("inspect", hash, "--tenant=shop").out()).contains("context and its tenant");

    Files.writeString(folder.resolve("mixed"), "id;hash\n1;%s\n2;%s\n".formatted(hash, WEAK));
    assertThat(run(jar, "upgrade --csv mixed --out blog --tenant blog").err())
        .contains("no row that is bound to a tenant already opens");
    assertThat(folder.resolve("blog")).doesNotExist();
  }
}
