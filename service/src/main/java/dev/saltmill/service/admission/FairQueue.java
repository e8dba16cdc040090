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
 * @param <T> the tickets' payload
 */
final class FairQueue<T> {
  private static final class Line<T> {
    private final Set<Ticket<T>> tickets = new LinkedHashSet<>();
    private long weight;
    private long served;
  }

  /** Callers come from the configuration, so this stays small. */
  private final Map<String, Line<T>> lines = new LinkedHashMap<>();

  private long current;

  void add(Ticket<T> ticket) {
    Line<T> line = lineOf(ticket.caller);
    line.served = Math.max(line.served, current);
    line.tickets.add(ticket);
    line.weight += ticket.weight;
  }

  /** The ticket whose turn it is. */
  Optional<Ticket<T>> peek() {
    return lines.values().stream()
        .filter(line -> !line.tickets.isEmpty())
        .min(Comparator.comparingLong(line -> line.served))
        .map(line -> line.tickets.iterator().next());
  }

  /** Removes a ticket that is starting, and counts its time against its caller. */
  void serve(Ticket<T> ticket) {
    remove(ticket);
    Line<T> line = lineOf(ticket.caller);
    current = line.served;
    line.served += ticket.weight;
  }

  boolean remove(Ticket<T> ticket) {
    Line<T> line = lineOf(ticket.caller);
    boolean removed = line.tickets.remove(ticket);
    line.weight -= removed ? ticket.weight : 0;
    return removed;
  }

  /** The weight that would be served before a new ticket of this caller. */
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
    return lines.values().stream().mapToInt(line -> line.tickets.size()).sum();
  }

  private Line<T> lineOf(String caller) {
    return lines.computeIfAbsent(caller, name -> new Line<>());
  }
}
