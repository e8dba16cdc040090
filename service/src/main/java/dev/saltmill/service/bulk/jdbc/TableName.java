package dev.saltmill.service.bulk.jdbc;

import org.jspecify.annotations.Nullable;

/** A table or view. Without a schema, it is in the connection's own. */
record TableName(@Nullable String schema, String name) {
  static TableName parse(String text) {
    String[] parts = text.split("\\.", 2);
    return parts.length == 1 ? new TableName(null, text) : new TableName(parts[0], parts[1]);
  }

  String quoted(Vendor vendor) {
    return (schema == null ? "" : vendor.quote(schema) + ".") + vendor.quote(name);
  }
}
