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
public final class KeyCollector {
  /**
   * With all but one of a quorum waiting here, the last password could be guessed alone. So keys
   * are kept only for a while, and for a few failures.
   */
  public static final Duration PATIENCE = Duration.ofHours(1);

  private static final int MOST_FAILURES = 5;

  private final Consumer<QuorumSecrets> onOpened;
  private final InstantSource clock;
  private final Map<String, String> keys = new TreeMap<>();
  private Instant since = Instant.EPOCH;
  private int failures;
  private String version = "";

  public KeyCollector(Consumer<QuorumSecrets> onOpened, InstantSource clock) {
    this.onOpened = onOpened;
    this.clock = clock;
  }

  /**
   * Takes a key in place of that custodian's last. Returns false if a quorum has come and failed.
   */
  public synchronized boolean submit(CustodiansFile file, String custodian, String key) {
    // Keys that were given for another version of the file do not count.
    if (!file.salt().equals(version)) {
      version = file.salt();
      keys.clear();
    }
    if (waiting().isEmpty()) {
      since = clock.instant();
      failures = 0;
    }
    keys.put(custodian, key);
    if (keys.size() < file.threshold()) {
      return true;
    }
    Optional<QuorumSecrets> secrets = file.open(keys);
    if (secrets.isPresent() || ++failures == MOST_FAILURES) {
      keys.clear();
    }
    secrets.ifPresent(onOpened);
    return secrets.isPresent();
  }

  public synchronized boolean recover(CustodiansFile file, String recoveryKey) {
    Optional<QuorumSecrets> secrets = file.recover(recoveryKey);
    if (secrets.isPresent()) {
      keys.clear();
    }
    secrets.ifPresent(onOpened);
    return secrets.isPresent();
  }

  /** Who has given a password, right or wrong. */
  public synchronized List<String> waiting() {
    if (clock.instant().isAfter(since.plus(PATIENCE))) {
      keys.clear();
    }
    return List.copyOf(keys.keySet());
  }
}
