package dev.saltmill.service.pepper.keystore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeystoreFileTest {
  @TempDir Path folder;

  private KeystoreFile at(String name, String password) {
    return new KeystoreFile(folder.resolve(name), password.toCharArray());
  }

  @Test
  void aRetiredKeyKeepsItsGenerationAndSurvivesANewPassword() {
    KeystoreFile before = at("pepper.p12", "before");
    String id = before.add();
    byte[] sealed = before.keys().holder().seal(id, new byte[] {7}, new byte[0]);

    before.relabel(id, KeyLabels.ofRetired(id));
    assertThat(before.keys().ids()).isEmpty();
    assertThat(before.add()).startsWith("k2-");
    before.changePassword("after");
    KeystoreFile after = at("pepper.p12", "after");
    after.relabel(KeyLabels.ofRetired(id), id);

    assertThat(after.keys().holder().open(id, sealed, 1, new byte[0]).orElseThrow())
        .containsExactly(7);
  }

  @Test
  void aRecipesSecretIsNoKeyIsNotOverwrittenAndSurvivesANewPassword() {
    KeystoreFile before = at("pepper.p12", "before");
    before.addSecret("shop", new byte[] {1}, false);
    before.addSecret("shop", new byte[] {1}, false);
    assertThatThrownBy(() -> before.addSecret("shop", new byte[] {2}, false))
        .hasMessageContaining("--replace");
    before.addSecret("shop", new byte[] {3}, true);
    before.changePassword("after");
    KeystoreFile after = at("pepper.p12", "after");

    assertThat(after.secretNames()).containsExactly("shop");
    assertThat(after.labels().all()).isEmpty();
    assertThat(after.keys().holder().recipeSecret("shop").orElseThrow()).containsExactly(3);
  }

  /** Never edit that file: it stands for the keystores that users have. */
  @Test
  void aFrozenKeystoreKeepsItsRetiredKeyAndItsSecret() throws IOException {
    Files.copy(
        Path.of("src/test/resources/frozen/retired-and-secret.p12"), folder.resolve("pepper.p12"));
    KeystoreFile frozen = at("pepper.p12", "frozen");

    assertThat(frozen.keys().ids()).containsExactly("k2-lquct");
    assertThat(frozen.keys().holder().recipeSecret("shop").orElseThrow())
        .asString()
        .isEqualTo("old secret");
    frozen.relabel(KeyLabels.ofRetired("k1-umsmv"), "k1-umsmv");
    assertThat(frozen.keys().ids()).containsExactly("k1-umsmv", "k2-lquct");
  }

  @Test
  void aLinkIsFollowedOnlyToTheKeystore() throws IOException {
    String first = at("real.p12", "pw").add();
    Files.createSymbolicLink(folder.resolve("link.p12"), folder.resolve("real.p12"));
    String second = at("link.p12", "pw").add();
    assertThat(at("real.p12", "pw").keys().ids()).containsExactly(first, second);

    Path other = Files.createFile(folder.resolve("other"));
    Files.createSymbolicLink(folder.resolve("planted.p12"), other);
    assertThatThrownBy(at("planted.p12", "pw")::add).hasMessageContaining("whole PKCS#12 file");
    assertThat(other).isEmptyFile();
    assertThat(folder.resolve("other.lock")).doesNotExist();

    Files.createSymbolicLink(folder.resolve("unmounted.p12"), folder.resolve("absent"));
    assertThatThrownBy(at("unmounted.p12", "pw")::add).hasMessageContaining("link to nothing");
  }
}
