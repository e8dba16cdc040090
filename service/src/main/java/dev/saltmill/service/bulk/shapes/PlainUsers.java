package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNull;

import dev.saltmill.service.bulk.rows.Columns;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Every record is an account, and each column is a path in it. */
final class PlainUsers implements JsonUsers {
  private final Columns columns;
  private final String list;
  private final Map<String, String> pointers = new HashMap<>();

  /** The records are in the given list, unless the path of the hash names another. */
  PlainUsers(Columns columns, String usualList) {
    String named = JsonPath.of(columns.hash()).list();
    this.columns = columns;
    this.list = named.isEmpty() ? usualList : named;
    for (String column : Accounts.namesIn(columns)) {
      JsonPath path = JsonPath.of(column);
      require(
          !path.pointer().isEmpty()
              && column.indexOf("[]") == column.lastIndexOf("[]")
              && (path.list().isEmpty() || path.list().equals(list)),
          "the path "
              + column
              + " does not lead to one value of an account; [] may only mark the list of"
              + " accounts, and [0] is the first of any other list");
      pointers.put(column, path.pointer());
    }
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public String list() {
    return list;
  }

  @Override
  public Collection<String> wanted() {
    return pointers.values();
  }

  @Override
  public Optional<Accounts.Fields> fieldsOf(JsonRecord record, String place) {
    return Optional.of(new JsonFields(record, this::pointerOf));
  }

  @Override
  public String hashPointer(JsonRecord record) {
    return pointerOf(columns.hash());
  }

  String pointerOf(String column) {
    return requireNonNull(pointers.get(column));
  }
}
