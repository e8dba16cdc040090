package dev.saltmill.service.callers;

import java.util.Locale;
import java.util.stream.Stream;

/** What a key may do. */
public enum Right {
  /** Hash and verify. */
  HASH,
  UPGRADE,
  /** Set, verify, describe and delete stored credentials. */
  CREDENTIALS,
  /** Store a ready-made hash as a credential. */
  IMPORT,
  /** End a subject's wait or lock, as a help desk does. */
  UNLOCK,
  /** Clear throttles, read the budget, run benchmarks and unlock the pepper. */
  ADMIN;

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Right named(String id) {
    return Stream.of(values())
        .filter(right -> right.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "there is no right "
                        + id
                        + "; choose from "
                        + Stream.of(values()).map(Right::id).toList()));
  }
}
