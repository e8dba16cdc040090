package dev.saltmill.service.bulk.shapes;

import java.util.Optional;
import java.util.function.UnaryOperator;

/** The values of a record, found through the pointer that each column has in it. */
record JsonFields(JsonRecord record, UnaryOperator<String> pointers) implements Accounts.Fields {
  @Override
  public boolean has(String column) {
    return record.has(pointers.apply(column));
  }

  @Override
  public Optional<String> get(String column) {
    return record.text(pointers.apply(column), column);
  }
}
