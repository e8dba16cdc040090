package dev.saltmill;

import static java.util.Objects.requireNonNull;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.internal.stored.Envelope;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.Sealed;
import dev.saltmill.internal.stored.Stored;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stored string that has been read and found usable. Made by {@link Saltmill#read}. */
public final class StoredHash {
  /** Stands for an account that does not exist. Verifying it takes as long as a real verify. */
  public static final StoredHash ABSENT = new StoredHash("", "", null);

  /** The marks that route a hash to Saltmill inside Spring Security and inside Django. */
  public static final List<String> PREFIXES = Envelope.PREFIXES;

  private final String text;
  private final String prefix;
  private final Formats.@Nullable Found found;

  /** What the string is if Saltmill made it, where it may have and the options say otherwise. */
  private final Formats.@Nullable Found ifOurs;

  /** What reading learned of the price of {@link #found}, so that a verify need not ask again. */
  private final Pricing.@Nullable Quote quote;

  StoredHash(String text, String prefix, Formats.@Nullable Found found) {
    this(text, prefix, found, null, null);
  }

  StoredHash(
      String text,
      String prefix,
      Formats.@Nullable Found found,
      Formats.@Nullable Found ifOurs,
      Pricing.@Nullable Quote quote) {
    this.quote = quote;
    this.ifOurs = ifOurs;
    this.text = text;
    this.prefix = prefix;
    this.found = found;
  }

  /** The format's id; "locked" if no password can match. */
  public String format() {
    return found == null ? "locked" : found.format();
  }

  /** The id of the key that it is peppered with, if it is. */
  public Optional<String> pepperKey() {
    return !isLocked() && content() instanceof Sealed sealed
        ? Optional.of(sealed.seal().key())
        : Optional.empty();
  }

  /** The salt of its base, which wrapping and peppering keep; empty if it has none. */
  public byte[] salt() {
    return isLocked() ? new byte[0] : layers().base().salt();
  }

  /** What a client needs to sign in by proof; nothing unless this is a plain Argon2 hash. */
  public Optional<Challenge> challenge() {
    return isLocked() || ifOurs != null ? Optional.empty() : Challenge.of(layers());
  }

  /** Whether no password can match. */
  public boolean isLocked() {
    return found == null;
  }

  /**
   * This hash, with one of the {@link #PREFIXES} before whatever replaces it. By default a
   * replacement keeps the prefix that the hash came with.
   */
  public StoredHash withPrefix(String newPrefix) {
    if (!PREFIXES.contains(newPrefix)) {
      throw new IllegalArgumentException("the prefix must be one of " + PREFIXES);
    }
    return new StoredHash(text, newPrefix, found, ifOurs, quote);
  }

  /** Whether the string can stay as it is: it is enough to read it again, and reaches a reader. */
  boolean isComplete() {
    return found().describesItself() && (!found().isLayered() || text.trim().startsWith(prefix));
  }

  /** The string without its options, if it could as well be one of Saltmill's own. */
  Optional<StoredHash> asOurs() {
    return Optional.ofNullable(ifOurs).map(ours -> new StoredHash(text, prefix, ours));
  }

  /** The string as its options say, once a password has shown that this does no harm. */
  StoredHash asImported() {
    return new StoredHash(text, prefix, found, null, quote);
  }

  /**
   * Refuses to choose between two readings without a password. A recipe is taken at its word,
   * except for a string that is in every way what this profile makes.
   */
  void checkUnambiguous(Profile profile) {
    if (ifOurs != null && layers().base().recipe().isPresent()) {
      if (profile.makes(layers().base().setting())) {
        throw FormatOptions.invalid(
            "recipe",
            "would change a hash that looks just like one of Saltmill's own; send no recipe if"
                + " Saltmill made it, and otherwise upgrade it with a profile of another cost");
      }
    } else if (ifOurs != null) {
      throw new SaltmillException(
          Reason.INVALID_FORMAT_OPTION,
          "a profile makes %s hashes that look just like this one, and the format options would"
                  .formatted(layers().base().setting().scheme())
              + " change it; send no options if Saltmill made it, and otherwise upgrade it where"
              + " no profile makes such hashes, or let its user sign in");
    }
  }

  Optional<Pricing.Quote> quote() {
    return Optional.ofNullable(quote);
  }

  String text() {
    return text;
  }

  String prefix() {
    return prefix;
  }

  Formats.Found found() {
    return requireNonNull(found);
  }

  Stored content() {
    return found().content();
  }

  Layers layers() {
    return content().layers();
  }

  @Override
  public String toString() {
    return "StoredHash[" + format() + "]";
  }
}
