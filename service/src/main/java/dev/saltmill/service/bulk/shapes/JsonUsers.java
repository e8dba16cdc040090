package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.bulk.rows.Columns;
import java.util.Collection;
import java.util.Optional;

/** Where a shape keeps its users in JSON. One serves for one pass. */
interface JsonUsers {
  Columns columns();

  /** The pointer to the array of records; empty if they are at the top. */
  String list();

  /** The pointers to read in each record, with all that lies below them. */
  Collection<String> wanted();

  /** Nothing if the record is no account. */
  Optional<Accounts.Fields> fieldsOf(JsonRecord record, String place);

  /** Where the record has its hash. */
  String hashPointer(JsonRecord record);
}
