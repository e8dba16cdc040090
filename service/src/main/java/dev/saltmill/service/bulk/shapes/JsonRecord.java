package dev.saltmill.service.bulk.shapes;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** The values of one JSON object that are wanted, by their pointers. The rest is never built. */
final class JsonRecord {
  private static final int MOST_VALUES = 10_000;

  /** How mongoexport wraps an id. */
  private static final List<String> WRAPPERS =
      List.of("/$oid", "/$numberLong", "/$numberInt", "/$uuid");

  /** A value, with its offsets in the file if it is a string. */
  record Value(JsonToken kind, String text, long start, long end) {
    @Override
    public String toString() {
      return kind.toString();
    }
  }

  private final Collection<String> wanted;
  private final Map<String, Value> values = new HashMap<>();
  private @Nullable String fault;

  /** Reads the object that the parser has just entered. */
  JsonRecord(JsonParser parser, Collection<String> wanted) {
    this.wanted = wanted;
    readChildren(parser, "");
  }

  boolean has(String pointer) {
    return values.containsKey(pointer);
  }

  Optional<Value> value(String pointer) {
    return Optional.ofNullable(values.get(pointer));
  }

  /** A string, or a whole number as it was written. The column is what a message calls it. */
  Optional<String> text(String pointer, String column) {
    if (fault != null) {
      throw new BadRow(fault);
    }
    Value value = values.get(pointer);
    if (value == null) {
      return Optional.empty();
    }
    return switch (value.kind()) {
      case VALUE_NULL -> Optional.empty();
      case VALUE_STRING, VALUE_NUMBER_INT -> Optional.of(value.text());
      default ->
          text(
              WRAPPERS.stream()
                  .map(wrapper -> pointer + wrapper)
                  .filter(this::has)
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new BadRow(
                              "its "
                                  + column
                                  + " is neither a string nor a whole number; export it as a"
                                  + " string, or give the path to one")),
              column);
    };
  }

  private void readChildren(JsonParser parser, String parent) {
    boolean array = parser.currentToken() == JsonToken.START_ARRAY;
    for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
      String pointer = parent + (array ? "/" + index : JsonPath.step(parser.currentName()));
      JsonToken token = array ? parser.currentToken() : parser.nextToken();
      if (isWanted(pointer) && keep(pointer, parser) && token.isStructStart()) {
        readChildren(parser, pointer);
      } else {
        parser.skipChildren();
      }
    }
  }

  private boolean keep(String pointer, JsonParser parser) {
    if (values.size() == MOST_VALUES) {
      fault = "it has over " + MOST_VALUES + " values where few are expected; check the paths";
      return false;
    }
    long start = parser.currentTokenLocation().getCharOffset();
    String text = parser.getString();
    long end = parser.currentLocation().getCharOffset();
    if (values.put(pointer, new Value(parser.currentToken(), text, start, end)) != null) {
      fault = "it has a member twice, and programs differ on which counts; keep one";
    }
    return true;
  }

  private boolean isWanted(String pointer) {
    for (String other : wanted) {
      if (leadsTo(pointer, other) || leadsTo(other, pointer)) {
        return true;
      }
    }
    return false;
  }

  private static boolean leadsTo(String outer, String inner) {
    return inner.startsWith(outer)
        && (inner.length() == outer.length() || inner.charAt(outer.length()) == '/');
  }
}
