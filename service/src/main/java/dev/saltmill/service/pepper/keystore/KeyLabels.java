package dev.saltmill.service.pepper.keystore;

import dev.saltmill.pepper.KeyIds;
import java.util.List;
import java.util.stream.Stream;

/** The labels of a keystore's AES keys. A live key's label is its id. */
public record KeyLabels(List<String> all) {
  /** No id has a colon, so no release takes a key with this label for a live one. */
  private static final String RETIRED = "retired:";

  public static String ofRetired(String id) {
    return RETIRED + id;
  }

  /** Ids, oldest first. */
  public List<String> live() {
    return ids(all.stream());
  }

  /** Ids, oldest first. */
  public List<String> retired() {
    return ids(
        all.stream()
            .filter(label -> label.startsWith(RETIRED))
            .map(label -> label.substring(RETIRED.length())));
  }

  /** A retired key still counts, so that no generation comes twice. */
  public String nextId() {
    return KeyIds.next(Stream.concat(live().stream(), retired().stream()).toList());
  }

  private static List<String> ids(Stream<String> labels) {
    return labels.filter(KeyIds.SHAPE.asMatchPredicate()).sorted(KeyIds.ORDER).toList();
  }
}
