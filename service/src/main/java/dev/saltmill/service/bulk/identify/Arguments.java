package dev.saltmill.service.bulk.identify;

import static java.util.Objects.requireNonNull;

import dev.saltmill.service.common.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A way to read a stored hash. It names the columns and secrets that it uses, and holds neither.
 *
 * @param format null for a string that describes itself
 */
record Arguments(@Nullable String format, Map<String, Value> options) {
  static final Arguments NONE = new Arguments(null, Map.of());
  private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[A-Za-z0-9_.,:=/+-]+");

  /** Where an option's value comes from. */
  enum Origin {
    FIXED("--format-option"),
    COLUMN("--format-option-column"),
    VARIABLE("--format-option-env");

    private final String flag;

    Origin(String flag) {
      this.flag = flag;
    }
  }

  /** The text is the value itself, or the name of its column or variable. */
  record Value(Origin origin, String text) {
    static Value fixed(Object value) {
      return new Value(Origin.FIXED, value.toString());
    }

    String in(Account account) {
      return switch (origin) {
        case FIXED -> text;
        case COLUMN -> requireNonNull(account.columns().get(text));
        case VARIABLE -> requireNonNull(account.secrets().get(text));
      };
    }

    private String placeholder() {
      return switch (origin) {
        case FIXED -> text;
        case COLUMN -> "<the row's " + text + ">";
        case VARIABLE -> "<the value of " + text + ">";
      };
    }
  }

  static Arguments of(String format) {
    return new Arguments(format, Map.of());
  }

  Arguments with(String option, Value value) {
    var more = new LinkedHashMap<>(options);
    more.put(option, value);
    return new Arguments(format, more);
  }

  Map<String, String> optionsFor(Account account) {
    var values = new LinkedHashMap<String, String>();
    options.forEach((name, value) -> values.put(name, value.in(account)));
    return values;
  }

  boolean uses(Origin origin, String name) {
    return options.containsValue(new Value(origin, name));
  }

  /** The recipe, or an empty string. */
  String recipe() {
    return options.getOrDefault("recipe", Value.fixed("")).text();
  }

  /** For a POSIX shell. */
  String shell() {
    var words = new StringJoiner(" ");
    if (format != null) {
      words.add("--format").add(quoted(format));
    }
    options.forEach(
        (name, value) -> words.add(value.origin().flag).add(quoted(name + "=" + value.text())));
    return words.toString();
  }

  private static String quoted(String word) {
    return SAFE_IN_A_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The fields of a request to verify. */
  String json() {
    ObjectNode fields = Json.MAPPER.createObjectNode();
    if (format != null) {
      fields.put("format", format);
    }
    if (!options.isEmpty()) {
      ObjectNode values = fields.putObject("formatOptions");
      options.forEach((name, value) -> values.put(name, value.placeholder()));
    }
    return fields.toString();
  }
}
