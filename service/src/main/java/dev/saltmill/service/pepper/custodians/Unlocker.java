package dev.saltmill.service.pepper.custodians;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Collects custodians' keys on a running replica until a quorum of them opens the pepper. */
final class Unlocker {
  /**
   * With all but one of a quorum waiting here, the last password could be guessed alone. So keys
   * are kept only for a while, and for a few failures.
   */
  static final Duration PATIENCE = Duration.ofHours(1);

  private static final int MOST_FAILURES = 5;

  private final Consumer<Secrets> onOpened;
  private final InstantSource clock;
  private final Map<String, String> keys = new TreeMap<>();
  private Instant since = Instant.EPOCH;
  private int failures;
  private String version = "";

  Unlocker(Consumer<Secrets> onOpened, InstantSource clock) {
    this.onOpened = onOpened;
    this.clock = clock;
  }

  /**
   * Takes a key in place of that custodian's last. Returns false if a quorum has come and failed.
   */
  synchronized boolean submit(CustodiansFile vault, String custodian, String key) {
    // Keys that were given for another version of the file do not count.
    if (!vault.salt().equals(version)) {
      version = vault.salt();
      keys.clear();
    }
    if (waiting().isEmpty()) {
      since = clock.instant();
      failures = 0;
    }
    keys.put(custodian, key);
    if (keys.size() < vault.threshold()) {
      return true;
    }
    Optional<Secrets> secrets = vault.open(keys);
    if (secrets.isPresent() || ++failures == MOST_FAILURES) {
      keys.clear();
    }
    secrets.ifPresent(onOpened);
    return secrets.isPresent();
  }

  synchronized boolean recover(CustodiansFile vault, String recoveryKey) {
    Optional<Secrets> secrets = vault.recover(recoveryKey);
    if (secrets.isPresent()) {
      keys.clear();
    }
    secrets.ifPresent(onOpened);
    return secrets.isPresent();
  }

  /** Who has given a password, right or wrong. */
  synchronized List<String> waiting() {
    if (clock.instant().isAfter(since.plus(PATIENCE))) {
      keys.clear();
    }
    return List.copyOf(keys.keySet());
  }
}
