package dev.saltmill.service.bulk.rows;

import dev.saltmill.service.common.CommandException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The names of the columns to read, as the user gave them.
 *
 * @param options for each format option that comes from a column, that column
 */
public record Columns(
    String hash, @Nullable String id, @Nullable String context, Map<String, String> options) {
  /** Finds a column by its exact name, or else whatever its case, spaces and underscores. */
  public static int indexOf(String wanted, List<String> names) {
    List<Integer> found = matching(names, wanted::equals);
    if (found.isEmpty()) {
      found = matching(names, name -> resembles(wanted, name));
    }
    if (found.size() != 1) {
      throw new CommandException(
          found.isEmpty()
              ? "there is no column %s; choose from %s".formatted(wanted, names)
              : "several columns are named %s; rename all but one".formatted(wanted));
    }
    return found.get(0);
  }

  public static boolean resembles(String wanted, String name) {
    return plain(wanted).equals(plain(name));
  }

  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[\\s_\\p{Cf}-]", "");
  }

  private static List<Integer> matching(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).boxed().toList();
  }
}
