package dev.saltmill.service.throttle;

/**
 * Names a counter by the digests of its subject and source. With both, it is the own count of a
 * source that has signed in to that subject.
 */
record Key(String subject, String source) {
  boolean isSource() {
    return subject.isEmpty();
  }

  boolean isKnownSource() {
    return !subject.isEmpty() && !source.isEmpty();
  }

  Key subjectOnly() {
    return new Key(subject, "");
  }

  Key sourceOnly() {
    return new Key("", source);
  }
}
