package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A token in which other applications keep keys too. */
@Tag("faults")
class SharedTokenIT {
  private static final String KEY = "k1-aaaaa";

  @TempDir Path folder;

  @Test
  void othersKeysStopNothingButABrokenOneOfOursIsNamed() throws IOException {
    SoftHsm token = SoftHsm.in(folder);
    token.addWrapOnlyKey("backup-wrap");
    token.addKey(KEY);
    token.addKey("twice");
    token.addKey("twice");
    token.addKey("an odd label");
    token.tool("--keygen", "--key-type=AES:16");
    token.tool("--keygen", "--key-type=GENERIC:32", "--label=" + KEY);
    token.tool("--keypairgen", "--key-type=EC:prime256v1", "--label=signing");
    Jar jar = token.jar();

    String second = Keys.add(jar);
    assertThat(Keys.active(jar, KEY).run("keys", "list").out().lines())
        .containsExactly(KEY + " active", second);
    assertThat(Keys.active(jar, "backup-wrap").pipe("pw", "hash").err())
        .contains("key backup-wrap cannot encrypt", "CKR_KEY_FUNCTION_NOT_PERMITTED")
        .doesNotContain("slot");
    token.addKey(KEY);
    assertThat(Keys.active(jar, second).pipe("pw", "hash").err())
        .contains("key " + KEY + " shares its label");
  }

  @Test
  void othersMayRemoveOrReplaceTheirKeys() throws IOException {
    SoftHsm token = SoftHsm.faultyIn(folder);
    token.addKey(KEY);
    token.addKey("billing-2030");
    token.addKey("billing-2031");
    try (Server server = Server.start(Keys.active(token.jar(), KEY))) {
      Api api = server.api();
      api.setPassword("ann", "pw");
      token.tool("--delete-object", "--type=secrkey", "--label=billing-2030");
      token.tool("--delete-object", "--type=secrkey", "--label=billing-2031");
      token.addKey("billing-2030");
      token.begin("crash");
      api.signIn("ann", "pw").problem(503, "key_unavailable");

      Jar.await("a reconnection", () -> server.log().contains("back, with the keys [" + KEY + "]"));
      assertThat(api.signIn("ann", "pw").valid()).isTrue();
    }
  }
}
