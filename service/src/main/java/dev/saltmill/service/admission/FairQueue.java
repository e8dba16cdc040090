package dev.saltmill.service.admission;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A line for each caller, served so that all who are waiting get equal machine time. This is
 * start-time fair queueing (Goyal, Vin and Cheng, 1996): each line counts the time that it has been
 * given, and the one with the least goes next. A line that was empty joins at the current count, so
 * being idle earns no credit.
 *
 * @param <T> the hashes' payload
 */
final class FairQueue<T> {
  private static final class Line<T> {
    private final Set<QueuedHash<T>> hashes = new LinkedHashSet<>();
    private long weight;
    private long served;
  }

  /** Callers come from the configuration, so this stays small. */
  private final Map<String, Line<T>> lines = new LinkedHashMap<>();

  private long current;

  void add(QueuedHash<T> hash) {
    Line<T> line = lineOf(hash.caller);
    line.served = Math.max(line.served, current);
    line.hashes.add(hash);
    line.weight += hash.weight;
  }

  /** The hash whose turn it is. */
  Optional<QueuedHash<T>> peek() {
    return lines.values().stream()
        .filter(line -> !line.hashes.isEmpty())
        .min(Comparator.comparingLong(line -> line.served))
        .map(line -> line.hashes.iterator().next());
  }

  /** Removes a hash that is starting, and counts its time against its caller. */
  void serve(QueuedHash<T> hash) {
    remove(hash);
    Line<T> line = lineOf(hash.caller);
    current = line.served;
    line.served += hash.weight;
  }

  boolean remove(QueuedHash<T> hash) {
    Line<T> line = lineOf(hash.caller);
    boolean removed = line.hashes.remove(hash);
    line.weight -= removed ? hash.weight : 0;
    return removed;
  }

  /** The weight that would be served before a new hash of this caller. */
  long weightAheadOf(String caller) {
    Line<T> own = lineOf(caller);
    long turn = Math.max(own.served, current) + own.weight;
    return lines.values().stream()
        .mapToLong(line -> Math.max(0, Math.min(line.weight, turn - line.served)))
        .sum();
  }

  long weight() {
    return lines.values().stream().mapToLong(line -> line.weight).sum();
  }

  int size() {
    return lines.values().stream().mapToInt(line -> line.hashes.size()).sum();
  }

  private Line<T> lineOf(String caller) {
    return lines.computeIfAbsent(caller, name -> new Line<>());
  }
}
