package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.bulk.rows.Columns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The values of a line, in the order of their names. */
record ListedFields(Map<String, Integer> indexes, List<String> values) implements Accounts.Fields {
  /** Where each of the columns is among a shape's names. */
  static Map<String, Integer> indexes(Columns columns, List<String> names) {
    return Accounts.namesIn(columns).stream()
        .distinct()
        .collect(Collectors.toMap(name -> name, name -> Columns.indexOf(name, names)));
  }

  @Override
  public boolean has(String column) {
    return true;
  }

  @Override
  public Optional<String> get(String column) {
    return Optional.ofNullable(indexes.get(column)).map(values::get);
  }

  @Override
  public String toString() {
    return "ListedFields[hidden]";
  }
}
