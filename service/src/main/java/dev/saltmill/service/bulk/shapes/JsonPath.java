package dev.saltmill.service.bulk.shapes;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A column's name as a place in JSON: {@code emails[0].address}, {@code users[].hash}, or a JSON
 * Pointer for names that hold dots.
 *
 * @param list the pointer to the array of records; empty if they are at the top
 * @param pointer the value's place within a record
 */
record JsonPath(String list, String pointer) {
  static JsonPath of(String column) {
    int each = column.indexOf("[]");
    return each < 0
        ? new JsonPath("", pointerOf(column))
        : new JsonPath(pointerOf(column.substring(0, each)), pointerOf(column.substring(each + 2)));
  }

  /** One step of a pointer. */
  static String step(String name) {
    return "/" + name.replace("~", "~0").replace("/", "~1");
  }

  private static String pointerOf(String path) {
    return path.startsWith("/")
        ? path
        : Stream.of(path.replaceFirst("^\\$(?=[.\\[]|$)", "").split("[.\\[\\]]"))
            .filter(name -> !name.isEmpty())
            .map(JsonPath::step)
            .collect(Collectors.joining());
  }
}
