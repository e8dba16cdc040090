package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bulk upgrade through a recipe whose secret is only ever an option. */
class RecipeUpgradeIT {
  @TempDir Path folder;

  @Test
  void theTestAccountIsCheckedWithTheSecret() throws IOException {
    Jar jar = Jar.in(folder).cheap().with("OLD", "0123456789abcdef0123456789abcdef");
    // From pyca bcrypt, of the password and then the secret.
    Files.writeString(
        folder.resolve("old"),
        "id;hash\n1;$2b$04$.OC/.OC/.OC/.OC/.OC/.O.bWbyNJOEijnsl3j5CLPmSndqDkqjlq\n");
    String upgrade =
        "upgrade --csv old --out new --column hash --id-column id --check-id 1 --format recipe"
            + " --format-option recipe=bcrypt($p.$k) --format-option-env secret=OLD";

    Jar.Result result = jar.pipe("correct horse", upgrade.split(" ", 0));

    assertThat(result.status()).as(result.err()).isZero();
    String hash = Jar.read(folder.resolve("new")).lines().toList().get(1).substring("1;".length());
    assertThat(jar.pipe("correct horse", "verify", "--format-option-env", "secret=OLD", hash).out())
        .startsWith("valid");
  }
}
