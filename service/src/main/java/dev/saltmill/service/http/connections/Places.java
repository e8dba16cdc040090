package dev.saltmill.service.http.connections;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of places, for connections or for streams. Nobody knows whose a newcomer is until
 * its first request, and its address may be a proxy's, so none is turned away: it takes the oldest
 * place that is not kept for a caller. Holding places therefore keeps nobody out.
 *
 * <p>A quarter are never kept, which is what gives a newcomer the time to show its key.
 */
final class Places {
  private final int size;
  private final int mostKept;
  private final Runnable countLoss;

  /** Oldest first, like each caller's own. */
  private final Set<Place> unkept = new LinkedHashSet<>();

  private final Map<String, Set<Place>> keptByCaller = new HashMap<>();
  private int kept;

  Places(int size, Runnable countLoss) {
    this.size = size;
    this.mostKept = size * 3 / 4;
    this.countLoss = countLoss;
  }

  /** Gives a place. If it is lost later, {@code end} runs on the thread of whoever took it. */
  Place take(Runnable end) {
    var place = new Place(end);
    Place lost = null;
    synchronized (this) {
      if (isFull()) {
        lost = unkept.iterator().next();
        unkept.remove(lost);
      }
      unkept.add(place);
    }
    if (lost != null) {
      countLoss.run();
      lost.end.run();
    }
    return place;
  }

  synchronized boolean isFull() {
    return unkept.size() + kept == size;
  }

  /** Once no more can be kept, the caller with the most gives one up to a caller with fewer. */
  private boolean makeRoomBeside(Set<Place> own) {
    if (kept < mostKept) {
      return true;
    }
    Set<Place> most =
        keptByCaller.values().stream().max(Comparator.comparingInt(Set::size)).orElseThrow();
    if (most.size() <= own.size() + 1) {
      return false;
    }
    Place oldest = most.iterator().next();
    oldest.leave();
    unkept.add(oldest);
    return true;
  }

  /** One connection's, or one stream's. */
  final class Place {
    private final Runnable end;
    private volatile @Nullable Set<Place> keptAmong;
    private volatile boolean hasShownKey;

    private Place(Runnable end) {
      this.end = end;
    }

    /** Keeps it from newcomers, as far as the caller's share allows. */
    void keepFor(String caller) {
      hasShownKey = true;
      // Most requests come on a connection that is kept already, and need no lock.
      if (keptAmong != null) {
        return;
      }
      synchronized (Places.this) {
        Set<Place> own = keptByCaller.computeIfAbsent(caller, name -> new LinkedHashSet<>());
        if (unkept.contains(this) && makeRoomBeside(own)) {
          unkept.remove(this);
          own.add(this);
          keptAmong = own;
          kept++;
        }
      }
    }

    boolean hasShownKey() {
      return hasShownKey;
    }

    void leave() {
      synchronized (Places.this) {
        unkept.remove(this);
        Set<Place> own = keptAmong;
        if (own != null) {
          own.remove(this);
          keptAmong = null;
          kept--;
        }
      }
    }
  }
}
