package dev.saltmill;

import java.util.List;
import java.util.Set;

/**
 * A format that can be named in {@link Saltmill#read(String, String, java.util.Map)}.
 *
 * @param options the names of its options, apart from {@code normalization}, which all take
 */
public record FormatInfo(String id, Set<String> options) {
  /** Copies the set. */
  public FormatInfo {
    options = Set.copyOf(options);
  }

  /** The formats of a library, with those of its plug-ins, in the order in which it tries them. */
  public static List<FormatInfo> allOf(Saltmill saltmill) {
    return saltmill.formats().all().stream()
        .map(format -> new FormatInfo(format.id(), format.options()))
        .toList();
  }
}
