package dev.saltmill.internal.stored;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.recipe.BoundRecipe;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the format of a string and reads it, and writes hashes in the plainest form they allow. */
public final class Formats {
  /** The option that every format takes: the Unicode form that the old system put passwords in. */
  private static final String NORMALIZATION = "normalization";

  /** The options that say what the old system did to every password, whatever then hashed it. */
  private static final Set<String> FOR_EVERY_ROW = Set.of(NORMALIZATION, "login_form");

  /** What the shipped profiles write. Another format's options do not apply to these. */
  private static final Set<String> WRITTEN_BY_US = Set.of("argon2id", "phc");

  private static final Set<String> SECRET_ALONE = Set.of(BoundRecipe.SECRET);

  private final Catalog catalog;
  private final Map<String, Format> formats = new LinkedHashMap<>();
  private final LayeredSyntax layered;

  /**
   * A hash as it was found.
   *
   * @param describesItself whether the string alone is enough to read it again
   */
  public record Found(Stored content, String format, boolean describesItself) {
    /** Whether one of Saltmill's own new hashes would look the same. */
    public boolean looksLikeOurs() {
      return WRITTEN_BY_US.contains(format);
    }

    public boolean isLayered() {
      return format.equals(LayeredSyntax.FORMAT);
    }
  }

  public Formats(Catalog catalog, List<Format> ordered) {
    this.catalog = catalog;
    var dialects = new HashMap<String, Dialect>();
    for (Format format : ordered) {
      if (formats.put(format.id(), format) != null) {
        throw new IllegalArgumentException("two formats are named " + format.id());
      }
      for (Dialect dialect : format.dialects()) {
        // Wrapped hashes record only the id, so it must fit their grammar and mean one thing.
        if (!dialect.id().matches("[a-z0-9-]{1,32}")
            || !dialects.computeIfAbsent(dialect.id(), id -> dialect).equals(dialect)) {
          throw new IllegalArgumentException(
              "the format %s has a dialect %s; give it a name of its own, of up to 32 of a-z, 0-9 and -"
                  .formatted(format.id(), dialect.id()));
        }
      }
    }
    this.layered = new LayeredSyntax(catalog, dialects);
  }

  /**
   * Reads a tidied string. One that describes itself is read as what it says, unless the named
   * format claims it, because a table in mid-migration holds old and new hashes side by side.
   */
  public Found read(String text, @Nullable String formatName, FormatOptions options) {
    if (text.startsWith(LayeredSyntax.MARK)) {
      return explained(
          LayeredSyntax.FORMAT,
          () -> new Found(layered.read(text, options), LayeredSyntax.FORMAT, true));
    }
    Optional<Format> named = named(formatName, options.values().keySet());
    Optional<Format> recognized =
        formats.values().stream().filter(format -> format.recognizes(text)).findFirst();
    // Once the old rows record their recipe, callers send only its secret, with every row.
    boolean secretAlone = options.values().keySet().equals(SECRET_ALONE);
    if (secretAlone && recognized.filter(own -> WRITTEN_BY_US.contains(own.id())).isPresent()) {
      return read(text, null, FormatOptions.NONE);
    }
    if (secretAlone && named.isEmpty()) {
      throw optionsWithoutFormat();
    }
    Format format =
        named
            .filter(
                asked ->
                    recognized.isPresent()
                        && explained(asked.id(), () -> asked.claims(text, options)))
            .or(() -> recognized)
            .or(() -> named)
            .orElseThrow(() -> Unrecognized.refusal(text));
    FormatOptions applied =
        named.map(asked -> optionsFor(format, asked, options)).orElse(FormatOptions.NONE);
    return explained(
        format.id(),
        () -> {
          NormalForm form =
              applied.withDefault(NORMALIZATION, "none").get(NORMALIZATION, NormalForm::named);
          Reading reading = format.read(text, applied);
          checkListed(format, reading.dialect());
          DigestLength.check(reading.digest().length);
          var base = new Base(catalog.validate(reading.setting()), reading.dialect(), form);
          var hash = new Hash(Layers.of(base), reading.digest());
          return new Found(
              hash,
              format.idOf(text, reading),
              recognized.isPresent()
                  && ((applied.values().isEmpty() && recognized.get().equals(format))
                      || readsAs(text, hash)));
        });
  }

  /**
   * The options that reach the format which reads a row. An {@code algorithm} or a {@code secret}
   * describes the named format's rows, and would make right passwords wrong in another's.
   */
  private static FormatOptions optionsFor(Format reader, Format named, FormatOptions options) {
    if (reader.id().equals(named.id())) {
      return options;
    }
    if (WRITTEN_BY_US.contains(reader.id())) {
      return FormatOptions.NONE;
    }
    var values = new HashMap<>(options.values());
    // Versions of one format, such as Spring's two of PBKDF2, take the very same options.
    if (!reader.options().equals(named.options())) {
      values.keySet().retainAll(FOR_EVERY_ROW);
    }
    return new FormatOptions(values);
  }

  /** A wrap that names an unlisted dialect could never be read. */
  private static void checkListed(Format format, @Nullable Dialect dialect) {
    if (dialect != null
        && !(dialect instanceof BoundRecipe)
        && format.dialects().stream().noneMatch(listed -> listed.id().equals(dialect.id()))) {
      throw new SaltmillException(
          Reason.UNSUPPORTED_SCHEME,
          "the format %s uses the dialect %s without listing it; its plug-in must add it to dialects()"
              .formatted(format.id(), dialect.id()));
    }
  }

  /** The format of this name, if it takes all of these options. */
  public Optional<Format> named(@Nullable String name, Set<String> options) {
    if (name == null || name.equals(LayeredSyntax.FORMAT)) {
      if (!SECRET_ALONE.containsAll(options)) {
        throw optionsWithoutFormat();
      }
      return Optional.empty();
    }
    Format format = formats.get(name);
    if (format == null) {
      throw new SaltmillException(
          Reason.UNKNOWN_FORMAT,
          "there is no such format; choose from " + new TreeSet<>(formats.keySet()));
    }
    var known = new TreeSet<>(format.options());
    known.add(NORMALIZATION);
    if (!known.containsAll(options)) {
      throw new SaltmillException(
          Reason.INVALID_FORMAT_OPTION, "a format option is unknown; " + name + " takes " + known);
    }
    return Optional.of(format);
  }

  /** In the order in which they are tried. */
  public List<Format> all() {
    return List.copyOf(formats.values());
  }

  private static SaltmillException optionsWithoutFormat() {
    return new SaltmillException(
        Reason.INVALID_FORMAT_OPTION, "format options need the name of their format; give it too");
  }

  /**
   * A bare base in its scheme's own format, so that other libraries read it; else our own.
   *
   * @param prefix a framework's mark to put first, or nothing
   */
  public String write(String prefix, Stored stored) {
    Layers layers = stored.layers();
    Optional<String> usual =
        stored instanceof Hash hash
                && layers.wraps().isEmpty()
                && !layers.relief()
                && layers.base().isPlain()
            ? formats.values().stream()
                .flatMap(format -> format.write(layers.outermost(), hash.digest()).stream())
                .filter(text -> readsBackAs(prefix + text, hash))
                .findFirst()
            : Optional.empty();
    return prefix + usual.orElseGet(() -> LayeredSyntax.write(stored));
  }

  /** A tidied string with no options, if it is spelled just as Saltmill would write that hash. */
  public Optional<Found> asWritten(String text) {
    return alone(text).filter(found -> write("", found.content()).equals(text));
  }

  /** A format may be unable to hold a salt or a key id, and must not lock its user out for that. */
  private boolean readsBackAs(String text, Hash hash) {
    Envelope envelope = Envelope.open(text);
    return Envelope.isPrintable(text)
        && !envelope.isLockMarker()
        && readsAs(envelope.content(), hash);
  }

  private boolean readsAs(String text, Hash hash) {
    return alone(text).filter(found -> hash.isSameAs(found.content())).isPresent();
  }

  /** What a tidied string is with no format or options, if it is anything. */
  private Optional<Found> alone(String text) {
    try {
      return Optional.of(read(text, null, FormatOptions.NONE));
    } catch (SaltmillException e) {
      return Optional.empty();
    }
  }

  /** Whether a hash was found in a format that {@link #write} would choose for it. */
  public boolean isOwn(Found found) {
    Format format = formats.get(found.format());
    return format == null
        || (found.content() instanceof Hash hash
            && hash.layers().base().isPlain()
            && format.write(hash.layers().outermost(), hash.digest()).isPresent());
  }

  /** Turns a reader's clause into a sentence with the format and a remedy. */
  private static <T> T explained(String format, Supplier<T> reader) {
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
