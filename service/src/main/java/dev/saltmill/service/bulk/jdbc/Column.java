package dev.saltmill.service.bulk.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column as the database describes it.
 *
 * @param type from {@link Types}
 * @param width in characters, or bytes if it is binary
 */
record Column(String name, int type, String typeName, int width) {
  private static final Set<Integer> BINARY =
      Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);
  private static final Set<Integer> TEXT =
      Set.of(
          Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.CLOB,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR,
          Types.NCLOB);
  private static final Set<Integer> NUMBER =
      Set.of(
          Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.DECIMAL);

  static Column of(ResultSetMetaData table, int index) throws SQLException {
    int width = table.getPrecision(index);
    return new Column(
        table.getColumnName(index),
        table.getColumnType(index),
        table.getColumnTypeName(index).toLowerCase(Locale.ROOT),
        width > 0 ? width : Integer.MAX_VALUE);
  }

  boolean isBinary() {
    return BINARY.contains(type) && !typeName.equals("uuid");
  }

  boolean canHoldHash() {
    return isBinary() || TEXT.contains(type) || typeName.endsWith("citext");
  }

  boolean canBeKey() {
    return canHoldHash() || NUMBER.contains(type) || typeName.equals("uuid");
  }

  /** A key as text; a binary one, such as MySQL's packed UUID, in hex. */
  String readKey(ResultSet row, int index) throws SQLException {
    return isBinary() ? HexFormat.of().formatHex(row.getBytes(index)) : row.getString(index);
  }

  /** As a key, without the padding of a CHAR column. A NULL is empty. */
  String readContext(ResultSet row, int index) throws SQLException {
    if (row.getObject(index) == null) {
      return "";
    }
    return unpadded(readKey(row, index));
  }

  /** Reads what {@link Vendor#bytesOf} selected. */
  byte @Nullable [] readBytes(ResultSet row, int index, Vendor vendor) throws SQLException {
    if (vendor != Vendor.STANDARD || isBinary()) {
      return row.getBytes(index);
    }
    String text = row.getString(index);
    return text == null ? null : unpadded(text).getBytes(UTF_8);
  }

  private String unpadded(String text) {
    return type == Types.CHAR || type == Types.NCHAR ? text.stripTrailing() : text;
  }

  void bindKey(PreparedStatement statement, int index, String key, Vendor vendor)
      throws SQLException {
    if (isBinary()) {
      statement.setBytes(index, HexFormat.of().parseHex(key));
    } else if (NUMBER.contains(type) && (vendor == Vendor.MARIADB || vendor == Vendor.STANDARD)) {
      // As text it could be compared as a double, which confuses neighbouring large keys.
      statement.setBigDecimal(index, new BigDecimal(key));
    } else {
      statement.setString(index, key);
    }
  }

  void bindHash(PreparedStatement statement, int index, String hash) throws SQLException {
    if (isBinary()) {
      statement.setBytes(index, bytesOf(hash));
    } else {
      statement.setString(index, hash);
    }
  }

  /**
   * The bytes that reading this column gives after {@code hash} was stored: BINARY(n) pads with
   * NULs.
   */
  byte[] bytesOf(String hash) {
    byte[] bytes = hash.getBytes(UTF_8);
    return typeName.equals("binary") ? Arrays.copyOf(bytes, Math.max(width, bytes.length)) : bytes;
  }
}
