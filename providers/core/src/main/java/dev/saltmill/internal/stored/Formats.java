package dev.saltmill.internal.stored;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.internal.catalog.Catalog;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the format of a string and reads it, and writes hashes in the plainest form they allow. */
public final class Formats {
  private final Catalog catalog;
  private final Map<String, Format> formats = new LinkedHashMap<>();
  private final LayeredSyntax layered;

  /**
   * A hash as it was found.
   *
   * @param describesItself whether the string alone is enough to read it again
   */
  public record Found(Hash hash, String format, boolean describesItself) {}

  public Formats(Catalog catalog, List<Format> ordered) {
    this.catalog = catalog;
    var dialects = new HashMap<String, Dialect>();
    for (Format format : ordered) {
      if (formats.put(format.id(), format) != null) {
        throw new IllegalArgumentException("two formats are named " + format.id());
      }
      // The first keeps the name: a plug-in must not change what stored hashes mean.
      format.dialects().forEach(dialect -> dialects.putIfAbsent(dialect.id(), dialect));
    }
    this.layered = new LayeredSyntax(catalog, dialects);
  }

  public Found read(String text) {
    if (text.startsWith(LayeredSyntax.MARK)) {
      return explained(
          LayeredSyntax.FORMAT, () -> new Found(layered.read(text), LayeredSyntax.FORMAT, true));
    }
    Format format =
        recognize(text)
            .orElseThrow(
                () ->
                    new SaltmillException(
                        Reason.UNRECOGNIZED_HASH,
                        "the hash is in no known format; check that it was stored whole"));
    return explained(
        format.id(),
        () -> {
          Reading reading = format.read(text, FormatOptions.NONE);
          DigestLength.check(reading.digest().length);
          var base =
              new Base(catalog.validate(reading.setting()), reading.dialect(), NormalForm.NONE);
          return new Found(new Hash(Layers.of(base), reading.digest()), format.id(), true);
        });
  }

  /** A bare base in its scheme's own format, so that other libraries read it; else our own. */
  public String write(Hash hash) {
    Layers layers = hash.layers();
    Stream<Format> candidates =
        layers.wraps().isEmpty() && layers.base().isPlain()
            ? formats.values().stream()
            : Stream.empty();
    return candidates
        .flatMap(format -> format.write(layers.outermost(), hash.digest()).stream())
        .findFirst()
        .orElseGet(() -> LayeredSyntax.write(hash));
  }

  /** Whether a hash was found in a format that {@link #write} would choose for it. */
  public boolean isOwn(Found found) {
    Hash hash = found.hash();
    Format format = formats.get(found.format());
    return format == null
        || (hash.layers().base().isPlain()
            && format.write(hash.layers().outermost(), hash.digest()).isPresent());
  }

  private Optional<Format> recognize(String text) {
    return formats.values().stream().filter(format -> format.recognizes(text)).findFirst();
  }

  /** Turns a reader's clause into a sentence with the format and a remedy. */
  private static Found explained(String format, Supplier<Found> reader) {
    try {
      return reader.get();
    } catch (SaltmillException e) {
      if (e.reason() != Reason.MALFORMED_HASH) {
        throw e;
      }
      throw SaltmillException.malformed(
          "the %s hash is unusable: %s; check that it was stored whole and unchanged"
              .formatted(format, e.getMessage()));
    }
  }
}
