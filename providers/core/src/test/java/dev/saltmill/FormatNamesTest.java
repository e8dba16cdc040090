package dev.saltmill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A name that reads several formats reports the one that a hash is in. */
class FormatNamesTest {
  private static final Saltmill SALTMILL = Saltmill.create();

  @ParameterizedTest
  @CsvSource({
    "pbkdf2, keycloak-pbkdf2-sha1",
    "pbkdf2-sha256, keycloak-pbkdf2-sha256",
    "pbkdf2-sha512, keycloak-pbkdf2-sha512"
  })
  void keycloak(String algorithm, String expected) {
    String secret =
        "{\"value\":\"cqQv2aaCc6c9YbcwqKGxM/THhGXgMVQBygVsCUb1g10=\",\"salt\":\"sBp0lsWCw+k8BcwcGK+BUA==\"}";
    String data = "{\"hashIterations\":27500,\"algorithm\":\"" + algorithm + "\"}";

    assertThat(SALTMILL.read(secret, "keycloak-argon2", Map.of("credentialData", data)).format())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"aspnet-identity-v2", "aspnet-identity-v3"})
  void aspNet(String named) {
    String two = "ADkrXz3zR+H7elf1qGefAYQW7A7B9uh9yY3TxyVnRsDUpmF5W97DsfFknj/cRufKHA==";
    String three =
        "AQAAAAIAAAPoAAAAELaEHf+BEFyXYQO8Tl2/ZF7QQ+AcXPMtQUBwWeI8Y7/1muvM5Ne5WoTk/z/u2ZcGIQ==";

    assertThat(SALTMILL.read(two, named, Map.of()).format()).isEqualTo("aspnet-identity-v2");
    assertThat(SALTMILL.read(three, named, Map.of()).format()).isEqualTo("aspnet-identity-v3");
  }
}
