package dev.saltmill;

import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Standing;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a stored hash is, without its salts and digest.
 *
 * @param format the format's id; "locked" if no password can match
 * @param layers the base, then its wraps
 * @param cost of one verify, with a password of ordinary length
 */
public record Inspection(String format, List<Layer> layers, Cost cost, boolean meetsProfile) {
  /**
   * One layer.
   *
   * @param dialect what a foreign system does around the scheme, if anything
   * @param normalForm the Unicode form that the password is put in, if any
   */
  public record Layer(
      String scheme,
      Standing standing,
      Map<String, Long> parameters,
      int saltBytes,
      int outputBytes,
      @Nullable String dialect,
      @Nullable String normalForm) {
    /** For people, such as {@code bcrypt cost=10}. */
    public String summary() {
      var text = new StringJoiner(" ").add(scheme);
      parameters.forEach((name, value) -> text.add(name + "=" + value));
      return text
          + (dialect == null ? "" : " via " + dialect)
          + (normalForm == null ? "" : " after " + normalForm);
    }
  }
}
