package dev.saltmill.service.http.api;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.common.Refusal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that may carry a stored hash. */
public interface WithHash {
  String FORMAT = "The format, if the hash does not describe itself.";
  String OPTIONS = "That format's options: strings, whole numbers or booleans.";

  @Nullable String hash();

  @Nullable String format();

  @Nullable Map<String, Object> formatOptions();

  default StoredHash read(Saltmill saltmill) {
    String hash = hash();
    Map<String, String> options = optionsAsText();
    return hash == null ? StoredHash.ABSENT : saltmill.read(hash, format(), options);
  }

  default Map<String, String> optionsAsText() {
    var options = new HashMap<String, String>();
    requireNonNullElse(formatOptions(), Map.<String, Object>of())
        .forEach((name, value) -> options.put(name, text(value)));
    return options;
  }

  private static String text(@Nullable Object value) {
    if (value instanceof String
        || value instanceof Integer
        || value instanceof Long
        || value instanceof BigInteger
        || value instanceof Boolean) {
      return value.toString();
    }
    throw Refusal.badRequest("each of formatOptions must be a string, a whole number or a boolean");
  }
}
