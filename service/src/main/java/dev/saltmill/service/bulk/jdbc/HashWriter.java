package dev.saltmill.service.bulk.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.bulk.rows.DamagedRow;
import dev.saltmill.service.bulk.rows.Swap;
import dev.saltmill.service.common.CommandException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Replaces hashes by compare-and-swap, and reads each one back: a trigger that hashes whatever is
 * written, say, would lock everybody out.
 */
final class HashWriter {
  private static final byte[] NO_HASH = {};
  private static final char NOT_TEXT = '\ufffd';

  /** Ends a transaction in which a row did not read back as it was written. */
  private static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final String key;

    Mismatch(String key) {
      this.key = key;
    }
  }

  private final Session session;
  private final Vendor vendor;
  private final String table;
  private final Column id;
  private final Column hash;
  private final Condition condition;
  private long inUse;

  HashWriter(Session session, Column id, Column hash, Condition condition) {
    this.condition = condition;
    this.session = session;
    this.vendor = session.access().vendor();
    this.table = session.access().quotedTable();
    this.id = id;
    this.hash = hash;
  }

  long rowsInUse() {
    return inUse;
  }

  /** Uses one short transaction if the table can roll back, and else stakes one row at a time. */
  int apply(List<Swap> swaps) {
    if (swaps.isEmpty()) {
      return 0;
    }
    if (vendor == Vendor.MARIADB && !new StorageEngines(session).checkRollback()) {
      return swaps.stream().mapToInt(this::applyWithoutRollback).sum();
    }
    try {
      return attempt(swaps);
    } catch (Mismatch e) {
      throw stop(e.key, "so its batch was rolled back");
    }
  }

  private int attempt(List<Swap> swaps) {
    try {
      return session.write(connection -> swapAndReadBack(connection, swaps));
    } catch (SQLException e) {
      if (!Vendor.isConflict(e)) {
        throw session.access().failure("write to " + table, e);
      }
      if (swaps.size() > 1) {
        return swaps.stream().mapToInt(swap -> attempt(List.of(swap))).sum();
      }
      inUse++;
      return 0;
    }
  }

  private int applyWithoutRollback(Swap swap) {
    try {
      return attempt(List.of(swap));
    } catch (Mismatch e) {
      try {
        return session.write(connection -> repair(connection, swap));
      } catch (SQLException failure) {
        throw session
            .access()
            .failure("put back " + JdbcTable.placeOf(swap.id()) + ", which was changed", failure);
      }
    }
  }

  /**
   * Nothing locked the row after it was written, so the strange value may be the user's new hash,
   * which must win. Only a trigger would change a second write too.
   */
  private int repair(Connection connection, Swap swap) throws SQLException {
    String key = swap.id();
    Optional<byte[]> strange = stored(connection, key);
    if (strange.isEmpty()) {
      return 0;
    }
    if (is(strange.get(), swap.from())) {
      throw stop(key, "and it still has its old hash");
    }
    byte[] second = replace(connection, key, strange.get(), swap.to());
    if (is(second, swap.to())) {
      replace(connection, key, second, new String(strange.get(), UTF_8));
      return 0;
    }
    byte[] third = replace(connection, key, second, swap.from());
    if (is(third, swap.from())) {
      throw stop(key, "so its old hash was put back");
    }
    throw new DamagedRow(
        ("%s did not read back as it was written, and the table cannot roll back. The old hash"
                + " could not be put back, so that account is locked out for now. Drop the"
                + " trigger on %s")
            .formatted(JdbcTable.placeOf(key), table),
        swap,
        new String(third, UTF_8));
  }

  /** Returns what the row holds afterwards. */
  private byte[] replace(Connection connection, String key, byte[] expected, String value)
      throws SQLException {
    try (PreparedStatement update = prepareUpdate(connection, Condition.NONE)) {
      bind(update, key, expected, value);
      update.executeUpdate();
    }
    return stored(connection, key).orElse(NO_HASH);
  }

  private int[] swapInBatch(Connection connection, List<Swap> swaps) throws SQLException {
    try (PreparedStatement update = prepareUpdate(connection, condition)) {
      for (Swap swap : swaps) {
        bind(update, swap.id(), expectedBytes(connection, swap), swap.to());
        update.addBatch();
      }
      return update.executeBatch();
    }
  }

  /**
   * An unknown database's equality may ignore case, and its driver may not count a batch's rows.
   */
  private int[] swapOneByOne(Connection connection, List<Swap> swaps) throws SQLException {
    int[] counts = new int[swaps.size()];
    try (PreparedStatement update = prepareUpdate(connection, condition)) {
      for (int i = 0; i < counts.length; i++) {
        Swap swap = swaps.get(i);
        if (is(stored(connection, swap.id()).orElse(NO_HASH), swap.from())) {
          bind(update, swap.id(), hash.bytesOf(swap.from()), swap.to());
          counts[i] = update.executeUpdate();
        }
      }
    }
    return counts;
  }

  private int swapAndReadBack(Connection connection, List<Swap> swaps) throws SQLException {
    int[] counts =
        vendor == Vendor.STANDARD
            ? swapOneByOne(connection, swaps)
            : swapInBatch(connection, swaps);
    // An undo may unwind a row several times in one batch.
    var written = new HashMap<String, String>();
    int applied = 0;
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] != 0) {
        written.put(swaps.get(i).id(), swaps.get(i).to());
        applied++;
      }
    }
    Map<String, byte[]> now =
        stored(connection, swaps.stream().map(Swap::id).toList(), Condition.NONE);
    for (Swap swap : swaps) {
      byte[] found = now.get(swap.id());
      if (found == null) {
        // The row is gone, or its key is now spelled in another way that the database calls equal.
        found = stored(connection, swap.id()).orElse(NO_HASH);
      }
      String expected = written.get(swap.id());
      // A row that still has its old hash and meets the condition had its write swallowed.
      if (expected == null
          ? is(found, swap.from()) && !stored(connection, List.of(swap.id()), condition).isEmpty()
          : !is(found, expected)) {
        throw new Mismatch(swap.id());
      }
    }
    return applied;
  }

  /** A journal is text, so of a damaged row's NULL or raw bytes it has only a likeness. */
  private byte[] expectedBytes(Connection connection, Swap swap) throws SQLException {
    byte[] exact = hash.bytesOf(swap.from());
    if (!swap.from().isEmpty() && swap.from().indexOf(NOT_TEXT) < 0) {
      return exact;
    }
    return stored(connection, swap.id())
        .filter(found -> new String(found, UTF_8).equals(swap.from()))
        .orElse(exact);
  }

  private PreparedStatement prepareUpdate(Connection connection, Condition within)
      throws SQLException {
    String old =
        vendor == Vendor.STANDARD
            ? vendor.bytesOf(hash)
            : "COALESCE(" + vendor.bytesOf(hash) + ", '')";
    return connection.prepareStatement(
        "UPDATE %s SET %s = ? WHERE %s"
            .formatted(
                table,
                vendor.quote(hash.name()),
                within.narrow(vendor.quote(id.name()) + " = ? AND " + old + " = ?")));
  }

  private void bind(PreparedStatement update, String key, byte[] expected, String value)
      throws SQLException {
    hash.bindHash(update, 1, value);
    id.bindKey(update, 2, key, vendor);
    if (vendor == Vendor.STANDARD && !hash.isBinary()) {
      update.setString(3, new String(expected, UTF_8));
    } else {
      update.setBytes(3, expected);
    }
  }

  private Optional<byte[]> stored(Connection connection, String key) throws SQLException {
    return stored(connection, List.of(key), Condition.NONE).values().stream().findAny();
  }

  private Map<String, byte[]> stored(Connection connection, List<String> keys, Condition within)
      throws SQLException {
    String key = vendor.quote(id.name());
    String marks = String.join(", ", Collections.nCopies(keys.size(), "?"));
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT %s, %s FROM %s WHERE %s"
                .formatted(
                    key,
                    vendor.bytesOf(hash),
                    table,
                    within.narrow(key + " IN (" + marks + ")")))) {
      for (int i = 0; i < keys.size(); i++) {
        id.bindKey(query, i + 1, keys.get(i), vendor);
      }
      var hashes = new HashMap<String, byte[]>();
      for (ResultSet row = query.executeQuery(); row.next(); ) {
        hashes.put(id.readKey(row, 1), requireNonNullElse(hash.readBytes(row, 2, vendor), NO_HASH));
      }
      return hashes;
    }
  }

  private boolean is(byte[] found, String expected) {
    return Arrays.equals(found, hash.bytesOf(expected));
  }

  private CommandException stop(String key, String outcome) {
    return new CommandException(
        "%s did not read back as it was written, %s; look for a trigger or rule on %s"
            .formatted(JdbcTable.placeOf(key), outcome, table));
  }
}
