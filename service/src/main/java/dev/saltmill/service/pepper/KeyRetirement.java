package dev.saltmill.service.pepper;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.pepper.KeyIds;
import dev.saltmill.service.pepper.keystore.KeyLabels;
import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.settings.DatabaseSettings;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Takes keys out of use, in two steps of which the first can be undone. Without {@code apply}, a
 * step is only checked.
 *
 * @param database asked for only by the steps that count its credentials
 * @param notes told what the count found
 */
public record KeyRetirement(
    Keystore keystore,
    String activeKey,
    Supplier<DatabaseSettings> database,
    Consumer<String> notes) {
  public void retire(String id, boolean apply) {
    KeyLabels labels = keystore.labels();
    List<String> ids = labels.live();
    require(ids.contains(id), "there is no such key; choose from " + ids);
    require(
        ids.contains(activeKey) && KeyIds.isLater(activeKey, id),
        "only a key older than the active one can be retired; set SALTMILL_PEPPER_ACTIVE_KEY as"
            + " the servers have it");
    requireUnambiguous(labels, id);
    requireUnused(id, true, "move them to the active key with 'saltmill upgrade --store --apply'");
    if (apply) {
      keystore.relabel(id, KeyLabels.ofRetired(id));
    }
  }

  public void restore(String id) {
    KeyLabels labels = keystore.labels();
    requireRetired(labels, id);
    requireUnambiguous(labels, id);
    keystore.relabel(KeyLabels.ofRetired(id), id);
  }

  /** With {@code noStore}, a database that does not exist is no obstacle. */
  public void destroy(String id, boolean apply, boolean noStore) {
    requireRetired(keystore.labels(), id);
    requireUnused(
        id, noStore, "they cannot sign in until you run 'saltmill keys restore " + id + "'");
    if (apply) {
      keystore.destroy(KeyLabels.ofRetired(id));
    }
  }

  private static void requireRetired(KeyLabels labels, String id) {
    require(
        labels.retired().contains(id),
        "there is no such retired key; the retired ones are " + labels.retired());
  }

  private static void requireUnambiguous(KeyLabels labels, String id) {
    require(
        !labels.live().contains(id) || !labels.retired().contains(id),
        "the keystore has both a live and a retired key "
            + id
            + "; relabel one with its own tools");
  }

  private void requireUnused(String id, boolean storeMayBeAbsent, String remedy) {
    var store = new KeyUsage(database.get());
    if (store.isAbsent()) {
      String absence =
          "there is no database at %s, so no stored credentials were counted; if the servers have one, set SALTMILL_DATA_DIR or SPRING_DATASOURCE_URL as they do"
              .formatted(store.database());
      require(storeMayBeAbsent, absence + ", and otherwise add --no-store");
      notes.accept("saltmill: " + absence);
      return;
    }
    long rows = store.count().getOrDefault(id, 0L);
    require(
        rows == 0,
        "the store (%s) has credentials under %s, %d in all; %s"
            .formatted(store.database(), id, rows, remedy));
    notes.accept("The store (" + store.database() + ") has no credential under " + id + ".");
  }
}
