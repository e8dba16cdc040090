package dev.saltmill.service.bulk.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.common.CommandException;
import java.sql.ResultSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks MariaDB or MySQL whether a write can be taken back. On MyISAM, Aria or MEMORY it cannot. */
final class StorageEngines {
  private static final String NAME = "`((?:[^`]|``)++)`";
  private static final String ANY_COLUMN = "[^`]+?";

  /** The server rewrites a view's definition so that each table in it is `schema`.`name`. */
  private static final Pattern QUALIFIED = Pattern.compile(NAME + "\\." + NAME);

  private enum Kind {
    ROLLS_BACK,
    FINAL,
    VIEW
  }

  private final Session session;
  private final Set<TableName> seen = new HashSet<>();

  StorageEngines(Session session) {
    this.session = session;
  }

  /**
   * Returns whether the table is known to roll back, which a view is not. Refuses one that cannot
   * if a trigger may change the hash, since that trigger would change the old hash on its way back
   * too. The server hides triggers from a role with too few grants.
   */
  boolean checkRollback() {
    TableAccess access = session.access();
    return check(access.table(), Pattern.quote(access.hash().replace("`", "``")));
  }

  /** The column is a pattern, because under a view it may have any name. */
  private boolean check(TableName table, String column) {
    List<Kind> kinds =
        ask(
            "SELECT t.TABLE_TYPE, e.TRANSACTIONS FROM information_schema.TABLES t"
                + " LEFT JOIN information_schema.ENGINES e ON e.ENGINE = t.ENGINE"
                + " WHERE t.TABLE_SCHEMA = {schema} AND t.TABLE_NAME = ?",
            table,
            row ->
                "VIEW".equals(row.getString(1))
                    ? Kind.VIEW
                    : "YES".equals(row.getString(2)) ? Kind.ROLLS_BACK : Kind.FINAL);
    if (kinds.contains(Kind.FINAL)) {
      refuseTriggers(table, column);
    }
    if (kinds.contains(Kind.VIEW)) {
      checkUnder(table, column);
    }
    return kinds.equals(List.of(Kind.ROLLS_BACK));
  }

  /** Only a BEFORE trigger can change its own row, and only by naming the column after NEW. */
  private void refuseTriggers(TableName table, String column) {
    record Trigger(String name, String body) {}
    Pattern namesColumn = Pattern.compile("(?iu)\\bNEW[`\"\\s]*\\.[`\"\\s]*" + column + "(?!\\w)");
    List<Trigger> triggers =
        ask(
            "SELECT TRIGGER_NAME, ACTION_STATEMENT FROM information_schema.TRIGGERS"
                + " WHERE EVENT_OBJECT_SCHEMA = {schema} AND EVENT_OBJECT_TABLE = ?"
                + " AND ACTION_TIMING = 'BEFORE' AND EVENT_MANIPULATION LIKE '%UPDATE%'",
            table, row -> new Trigger(row.getString(1), requireNonNullElse(row.getString(2), "")));
    for (Trigger trigger : triggers) {
      if (trigger.body().isEmpty() || namesColumn.matcher(trigger.body()).find()) {
        throw new CommandException(
            ("the trigger %s may change the hashes that are written to %s, whose storage engine"
                    + " cannot roll back; drop the trigger for this run, or convert the table to"
                    + " InnoDB")
                .formatted(trigger.name(), table.quoted(Vendor.MARIADB)));
      }
    }
  }

  /** Some of the names found are no tables, such as an alias with its column. That does no harm. */
  private void checkUnder(TableName view, String column) {
    List<String> definitions =
        ask(
            "SELECT VIEW_DEFINITION FROM information_schema.VIEWS"
                + " WHERE TABLE_SCHEMA = {schema} AND TABLE_NAME = ?",
            view,
            row -> requireNonNullElse(row.getString(1), ""));
    for (String definition : definitions) {
      Matcher renamed = Pattern.compile("\\." + NAME + " AS `" + column + "`").matcher(definition);
      String source =
          !column.equals(ANY_COLUMN) && renamed.find()
              ? Pattern.quote(renamed.group(1))
              : ANY_COLUMN;
      QUALIFIED
          .matcher(definition)
          .results()
          .map(
              name ->
                  new TableName(name.group(1).replace("``", "`"), name.group(2).replace("``", "`")))
          .filter(seen::add)
          .forEach(under -> check(under, source));
    }
  }

  private <T> List<T> ask(String sql, TableName table, Session.Step<ResultSet, T> reader) {
    String schema = table.schema();
    return schema == null
        ? session.query(sql.replace("{schema}", "DATABASE()"), List.of(table.name()), reader)
        : session.query(sql.replace("{schema}", "?"), List.of(schema, table.name()), reader);
  }
}
