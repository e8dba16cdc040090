package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A Devise table's way in: its pepper goes to the keystore, and its users sign in with no options.
 */
class RecipeSecretIT {
  private static final String PASSWORD = "correct horse";
  private static final String SECRET = "0123456789abcdef0123456789abcdef";

  /** From pyca bcrypt, of the password and then the secret. */
  private static final String DEVISE =
      "$2b$04$.OC/.OC/.OC/.OC/.OC/.O.bWbyNJOEijnsl3j5CLPmSndqDkqjlq";

  @TempDir Path folder;

  @Test
  void storedCredentialsAndWrappedHashesSignInWithTheKeystoresSecret() {
    Jar jar = Keys.in(Jar.in(folder).cheap(), "pepper.p12");
    Jar.Result added = jar.with("OLD", SECRET).run("keys", "add-secret", "--env", "OLD");
    assertThat(added.status()).as(added.err()).isZero();
    Jar.Result again = jar.pipe("a mistyped secret\n", "keys", "add-secret");
    assertThat(again.err()).contains("another secret named default", "--replace");

    try (Server server = Server.start(Keys.active(jar, Keys.add(jar)))) {
      Api api = server.api();
      importAs(api, "alice", Map.of("recipe", "bcrypt($p.$k)", "secret", SECRET));
      importAs(api, "bob", Map.of("recipe", "bcrypt($p.$k)", "secret_name", "forum"));
      String wrapped =
          api.post(
                  "/v1/upgrade",
                  "hash",
                  DEVISE,
                  "format",
                  "recipe",
                  "formatOptions",
                  Map.of("recipe", "bcrypt($p.$k)", "secret", SECRET))
              .hash();

      assertThat(api.signIn("alice", "wrong horse").valid()).isFalse();
      assertThat(api.signIn("alice", PASSWORD).valid()).isTrue();
      assertThat(api.signIn("alice", PASSWORD).valid()).isTrue();
      assertThat(api.signIn("bob", PASSWORD).problem(503, "unknown_key"))
          .contains("keys add-secret forum");
      assertThat(api.verify(PASSWORD, wrapped).valid()).isTrue();
      assertThat(
              api.post(
                      "/v1/verify",
                      "password",
                      PASSWORD,
                      "hash",
                      wrapped,
                      "formatOptions",
                      Map.of("secret", "a mistyped secret"))
                  .problem(503, "unknown_key"))
          .contains("not the one that the hash was recorded with");
      assertThat(server.log() + added.out() + added.err()).doesNotContain(SECRET);
    }

    assertThat(jar.run("keys", "destroy-secret", "default").out()).startsWith("Dry run");
    assertThat(jar.run("keys", "destroy-secret", "default", "--apply").status()).isZero();
    assertThat(jar.run("keys", "list", "--secrets")).isEqualTo(new Jar.Result(0, "", ""));
  }

  private static void importAs(Api api, String subject, Map<String, String> options) {
    Reply reply =
        api.call(
                "PUT",
                "/v1/credentials/" + subject,
                Api.fields("hash", DEVISE, "format", "recipe", "formatOptions", options))
            .join();
    assertThat(reply.status()).as(reply.body()).isEqualTo(204);
  }
}
