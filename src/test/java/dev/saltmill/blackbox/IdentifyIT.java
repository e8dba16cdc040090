package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentifyIT {
  /** Python's HMAC-SHA256 of the salt and the password, under the secret. */
  private static final String HASH =
      "45fbb2f95e517744d193bfa70db94290d28d533bc83aae74e9f9082156790b31";

  @TempDir Path folder;

  @Test
  void printsArgumentsForAMatchAndExitsWithOneForNone() {
    Jar jar = Jar.in(folder).with("SITE_KEY", "walnut-4417-key");
    String[] command = {
      "identify", "--column", "pw_salt=Na=Cl", "--secret-env", "SITE_KEY", "--seconds", "1", HASH
    };

    Jar.Result found = jar.pipe("Otter-lathe-4417\n", command);
    Jar.Result none = jar.pipe("Otter-lathe-4418\n", command);

    assertThat(found.status()).isZero();
    assertThat(found.out())
        .contains(
            "--format recipe --format-option 'recipe=hmac_sha256($k,$s.$p)'"
                + " --format-option-env secret=SITE_KEY --format-option-column salt=pw_salt")
        .doesNotContain("walnut", "Otter");
    assertThat(none.status()).isOne();
    assertThat(none.out()).contains("Nothing matches");
  }
}
