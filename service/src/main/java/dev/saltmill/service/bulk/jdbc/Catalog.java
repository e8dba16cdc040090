package dev.saltmill.service.bulk.jdbc;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.common.CommandException;
import java.sql.ResultSetMetaData;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Describes a table's columns without asking to read any that the run does not need. */
final class Catalog {
  private final Session session;
  private final TableAccess access;
  private final List<String> names;

  Catalog(Session session) {
    this.session = session;
    this.access = session.access();
    this.names =
        switch (access.vendor()) {
          case POSTGRESQL ->
              session.query(
                  "SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = ?::regclass"
                      + " AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
                  List.of(access.quotedTable()),
                  row -> row.getString(1));
          case MARIADB ->
              session.query(
                  "SHOW COLUMNS FROM " + access.quotedTable(), List.of(), row -> row.getString(1));
          case SQLITE, STANDARD -> describe("*").stream().map(Column::name).toList();
        };
  }

  Column column(String wanted) {
    return describe(access.vendor().quote(nameOf(wanted))).get(0);
  }

  /** The name as the table spells it. */
  String nameOf(String wanted) {
    try {
      return names.get(Columns.indexOf(wanted, names));
    } catch (CommandException e) {
      if (access.vendor() != Vendor.MARIADB) {
        throw e;
      }
      throw new CommandException(
          e.getMessage() + ". A column without a grant is not listed. " + access.grants());
    }
  }

  private List<Column> describe(String selection) {
    String sql = "SELECT %s FROM %s WHERE 1 = 0".formatted(selection, access.quotedTable());
    return session.read(
        connection -> {
          try (Statement statement = connection.createStatement()) {
            ResultSetMetaData metadata = statement.executeQuery(sql).getMetaData();
            var columns = new ArrayList<Column>();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
              columns.add(Column.of(metadata, i));
            }
            return columns;
          }
        });
  }
}
