package dev.saltmill;

import static java.util.Objects.requireNonNull;

import dev.saltmill.internal.stored.Formats;
import dev.saltmill.internal.stored.Hash;
import org.jspecify.annotations.Nullable;

/** A stored string that has been read and found usable. Made by {@link Saltmill#read}. */
public final class StoredHash {
  /** Stands for an account that does not exist. Verifying it takes as long as a real verify. */
  public static final StoredHash ABSENT = new StoredHash("", null);

  private final String text;
  private final Formats.@Nullable Found found;

  StoredHash(String text, Formats.@Nullable Found found) {
    this.text = text;
    this.found = found;
  }

  /** The format's id; "locked" if no password can match. */
  public String format() {
    return found == null ? "locked" : found.format();
  }

  /** Whether no password can match. */
  public boolean isLocked() {
    return found == null;
  }

  String text() {
    return text;
  }

  Formats.Found found() {
    return requireNonNull(found);
  }

  Hash hash() {
    return found().hash();
  }

  @Override
  public String toString() {
    return "StoredHash[" + format() + "]";
  }
}
