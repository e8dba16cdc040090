package dev.saltmill.service.pepper.token;

import static java.util.Objects.requireNonNull;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.pepper.KeyHolder;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.service.pepper.keystore.LoginRefused;
import dev.saltmill.service.pepper.token.TokenMessage.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A token's keys, through a {@link TokenLink} that one thread watches and replaces. No caller ever
 * waits for a reconnection.
 *
 * <p>Each key seals a sample at the start, and a later link must open them. A different key under
 * the same name would otherwise fail every tag, and seal new hashes that the real token cannot
 * open.
 *
 * <p>Other applications may keep keys in the token, and break, replace or remove them. So only a
 * key that is known to be Saltmill's own can stop it. Any other is used for as long as it works.
 */
final class TokenKeys implements KeyHolder, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TokenKeys.class);
  private static final byte[] SAMPLE = new byte[32];

  /** Between checks, and at most between attempts to reconnect, each of which starts a JVM. */
  private static final Duration PERIOD = Duration.ofSeconds(5);

  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private final Supplier<TokenLink> links;
  private final String activeKey;
  private final Map<String, byte[]> samples = new HashMap<>();
  private final Semaphore doubts = new Semaphore(0);
  private final Thread watcher = new Thread(this::watch, "saltmill-token-watch");
  private final List<String> firstIds;
  private volatile TokenLink link;
  private volatile List<String> ids;

  TokenKeys(Supplier<TokenLink> links, String activeKey) {
    this.links = links;
    this.activeKey = activeKey;
    this.link = links.get();
    try {
      this.firstIds = usableKeys(link);
      this.ids = firstIds;
      ids.forEach(id -> samples.put(id, link.seal(id, SAMPLE, SAMPLE)));
    } catch (RuntimeException e) {
      link.close();
      throw e;
    }
    watcher.setDaemon(true);
    watcher.start();
  }

  private List<String> usableKeys(TokenLink through) {
    List<String> idsAndFaults = through.ask(Kind.TRY_KEYS);
    var usable = new ArrayList<String>();
    for (int i = 0; i < idsAndFaults.size(); i += 2) {
      String id = idsAndFaults.get(i);
      String fault = idsAndFaults.get(i + 1);
      if (fault.isEmpty()) {
        usable.add(id);
      } else if (isOwn(id)) {
        throw new SaltmillException(Reason.KEY_UNAVAILABLE, "the token's key " + id + " " + fault);
      } else {
        LOG.info("Leaving out the token's key {}. If it is a pepper key: it {}", id, fault);
      }
    }
    return List.copyOf(usable);
  }

  private boolean isOwn(String id) {
    return PepperKeys.isGenerated(id) || id.equals(activeKey);
  }

  @Override
  public List<String> ids() {
    return ids;
  }

  @Override
  public int overheadBytes() {
    return ids.isEmpty() ? 0 : sampleOf(ids.get(0)).length - SAMPLE.length;
  }

  @Override
  public boolean isAvailable() {
    return link.isOpen();
  }

  @Override
  public byte[] seal(String id, byte[] plain, byte[] associatedData) {
    return use(now -> now.seal(id, plain, associatedData));
  }

  @Override
  public Optional<byte[]> open(String id, byte[] sealed, int plainBytes, byte[] associatedData) {
    return use(now -> now.open(id, sealed, plainBytes, associatedData));
  }

  /** A failure only prompts a check, so that one bad hash cannot take the token from everybody. */
  private <T> T use(Function<TokenLink, T> call) {
    try {
      return call.apply(link);
    } catch (SaltmillException e) {
      if (doubts.availablePermits() == 0) {
        doubts.release();
      }
      throw e;
    }
  }

  private void watch() {
    try {
      while (true) {
        boolean doubted = doubts.tryAcquire(PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        try {
          check(link, doubted ? ids : newest());
        } catch (SaltmillException e) {
          link.close();
          LOG.warn("Lost the token, and will reconnect: {}", e.getMessage());
          reconnect(String.valueOf(e.getMessage()));
          LOG.info("The token is back, with the keys {}", ids);
        }
      }
    } catch (LoginRefused e) {
      LOG.error("No more attempts to reconnect until a restart: {}", e.getMessage());
    } catch (InterruptedException e) {
      link.close();
    }
  }

  private void reconnect(String cause) throws InterruptedException {
    String logged = cause;
    for (long pause = FIRST_PAUSE.toMillis(); ; pause = Math.min(2 * pause, PERIOD.toMillis())) {
      Thread.sleep(pause);
      try {
        adopt(links.get());
        return;
      } catch (SaltmillException | LoginRefused e) {
        if (e instanceof LoginRefused refusal && refusal.isForGood()) {
          throw refusal;
        }
        if (!logged.equals(e.getMessage())) {
          logged = String.valueOf(e.getMessage());
          LOG.warn("Still without the token: {}", logged);
        }
      }
    }
  }

  private void adopt(TokenLink fresh) {
    try {
      List<String> found = usableKeys(fresh);
      // An older key may have been retired meanwhile, but never the newest.
      List<String> kept =
          firstIds.stream()
              .filter(
                  id ->
                      isOwn(id)
                          ? found.contains(id) || newest().contains(id)
                          : found.contains(id) && isUnchanged(fresh, id))
              .toList();
      check(fresh, kept);
      ids = kept;
      link = fresh;
    } catch (RuntimeException e) {
      fresh.close();
      throw e;
    }
  }

  private void check(TokenLink through, List<String> keys) {
    for (String id : keys) {
      through.seal(id, SAMPLE, SAMPLE);
      if (!isUnchanged(through, id)) {
        throw new SaltmillException(
            Reason.KEY_UNAVAILABLE,
            "the token's key " + id + " is not the one that it had; put the right token back");
      }
    }
  }

  private boolean isUnchanged(TokenLink through, String id) {
    return through.open(id, sampleOf(id), SAMPLE.length, SAMPLE).isPresent();
  }

  /** The newest of Saltmill's own keys or, if it has none, of all. */
  private List<String> newest() {
    List<String> own = ids.stream().filter(this::isOwn).toList();
    List<String> among = own.isEmpty() ? ids : own;
    return among.subList(Math.max(0, among.size() - 1), among.size());
  }

  private byte[] sampleOf(String id) {
    return requireNonNull(samples.get(id));
  }

  @Override
  public void close() {
    watcher.interrupt();
  }
}
