package dev.saltmill.service.signin.throttle;

import java.util.Optional;

/** Counters, seen from inside a step that nobody else can interleave with. */
interface Counters {
  Optional<Counter> get(Key key);

  void put(Key key, Counter counter);

  void remove(Key key);

  /** Whether any source may still be known to the subject. */
  boolean hasKnownSource(String subject, long now);
}
