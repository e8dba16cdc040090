package dev.saltmill.service.bulk.rows;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One account.
 *
 * @param place where it is, for reports: "line 7" or "id 42"
 * @param id its key, or empty if no id column was named
 * @param hash empty if it has none
 * @param options the format options that came from its columns
 * @param context what its pepper is bound to, if a column of those was named
 * @param fault why its columns cannot be trusted, if they cannot
 */
public record Row(
    String place,
    String id,
    String hash,
    Map<String, String> options,
    @Nullable String context,
    @Nullable String fault) {
  /** The words that exports have for a missing value. */
  public static final Set<String> NULL_WORDS = Set.of("NULL", "null");

  /** How exports spell a missing hash. None of these could be one. */
  public static final Set<String> NULLS = Set.of("NULL", "null", "\\N");

  public static Row faulty(String place, String id, String fault) {
    return new Row(place, id, "", Map.of(), null, fault);
  }

  @Override
  public String toString() {
    return place;
  }
}
