package dev.saltmill.format;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.scheme.Setting;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One system's spelling of a stored hash.
 *
 * <p>A plug-in lists its class in {@code META-INF/services/dev.saltmill.format.Format}.
 */
public interface Format {
  /** The name that callers pass as {@code format}. */
  String id();

  /**
   * Whether the string says that it is in this format. The rest of it may still be damaged. A
   * format whose strings do not describe themselves always answers no, and must be named by the
   * caller.
   */
  boolean recognizes(String text);

  /**
   * Whether this format, once the caller has named it, reads a string that another format {@link
   * #recognizes}. It is for a system whose strings look like another's and mean something else.
   */
  default boolean claims(String text, FormatOptions options) {
    return false;
  }

  /**
   * Reads a string, from which padding has been removed.
   *
   * @throws SaltmillException if it is damaged. The message must not quote it.
   */
  Reading read(String text, FormatOptions options);

  /**
   * The id of the format that a string which {@link #read} accepted is really in. That differs from
   * {@link #id} where several formats read each other's strings.
   */
  default String idOf(String text, Reading reading) {
    return id();
  }

  /** The names of the options that it takes. */
  default Set<String> options() {
    return Set.of();
  }

  /** Every dialect that its readings may have, so that wrapped hashes can name them. */
  default List<Dialect> dialects() {
    return List.of();
  }

  /**
   * Writes a new hash, if this is the scheme's own format. The string is used only if it is
   * printable ASCII, is recognized, and reads back as the same setting and digest.
   */
  default Optional<String> write(Setting setting, byte[] digest) {
    return Optional.empty();
  }
}
