package dev.saltmill.service.pepper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.pepper.keystore.FileKind;
import dev.saltmill.service.pepper.keystore.KeyLabels;
import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.settings.DatabaseSettings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyRetirementTest {
  @TempDir Path folder;

  private final List<String> notes = new ArrayList<>();
  private Keystore keystore;
  private DatabaseSettings database;
  private String old;
  private String active;
  private KeyRetirement retirement;

  @BeforeEach
  void twoKeysAndNoDatabase() {
    keystore = new FileKind().at(folder.resolve("pepper.p12").toString(), "pw", "");
    old = keystore.add();
    active = keystore.add();
    Path file = folder.resolve("saltmill.db");
    database = new DatabaseSettings("jdbc:sqlite:" + file.toUri(), null, null, file);
    retirement = withActive(active);
  }

  private KeyRetirement withActive(String id) {
    return new KeyRetirement(keystore, id, () -> database, notes::add);
  }

  private void storeACredentialUnder(String id) throws SQLException {
    try (Connection connection = DriverManager.getConnection(database.url());
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS saltmill_credentials (hash TEXT)");
      statement.execute(
          "INSERT INTO saltmill_credentials VALUES ('$saltmill$v=1$pepper,a=gcm,k=" + id + "$AA')");
    }
  }

  @Test
  void onlyAKeyOlderThanALiveActiveOneIsRetired() {
    assertThatThrownBy(() -> retirement.retire("k0-other", true))
        .hasMessageContaining("no such key");
    assertThatThrownBy(() -> retirement.retire(active, true)).hasMessageContaining("older than");
    assertThatThrownBy(() -> withActive(old).retire(active, true))
        .hasMessageContaining("older than");
    assertThatThrownBy(() -> withActive("k9-other").retire(old, true))
        .hasMessageContaining("older than");
    assertThat(keystore.labels().live()).containsExactly(old, active);
  }

  @Test
  void aDryRunChangesNothingAndRestoringUndoesRetiring() {
    retirement.retire(old, false);
    assertThat(keystore.labels().retired()).isEmpty();
    assertThat(notes).singleElement().asString().contains("there is no database");

    retirement.retire(old, true);
    retirement.destroy(old, false, true);
    assertThat(keystore.keys().ids()).containsExactly(active);

    retirement.restore(old);
    assertThat(keystore.keys().ids()).containsExactly(old, active);
  }

  @Test
  void onlyARetiredKeyIsRestoredOrDestroyed() {
    assertThatThrownBy(() -> retirement.restore(old)).hasMessageContaining("no such retired key");
    assertThatThrownBy(() -> retirement.destroy(old, true, true))
        .hasMessageContaining("no such retired key");
  }

  @Test
  void destroyingNeedsADatabaseOrTheWordThatThereIsNone() {
    retirement.retire(old, true);

    assertThatThrownBy(() -> retirement.destroy(old, true, false))
        .hasMessageContaining("--no-store");
    retirement.destroy(old, true, true);

    assertThat(keystore.labels().all()).containsExactly(active);
  }

  @Test
  void aStoredCredentialProtectsItsKeyAndNoOther() throws SQLException {
    storeACredentialUnder(active);
    retirement.retire(old, true);
    storeACredentialUnder(old);

    assertThatThrownBy(() -> retirement.destroy(old, true, true))
        .hasMessageContainingAll("1 in all", "keys restore");
    retirement.restore(old);
    assertThatThrownBy(() -> retirement.retire(old, true))
        .hasMessageContainingAll("1 in all", "upgrade --store");
  }

  @Test
  void anIdThatIsBothLiveAndRetiredIsLeftAlone() {
    keystore.relabel(keystore.add(), KeyLabels.ofRetired(old));

    assertThatThrownBy(() -> retirement.retire(old, true)).hasMessageContaining("both a live");
    assertThatThrownBy(() -> retirement.restore(old)).hasMessageContaining("both a live");
  }
}
