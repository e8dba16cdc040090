package dev.saltmill.service.bulk.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** One of several disjoint parts of a table. A row's part depends on its key alone. */
record Shard(int index, int count) {
  static final Shard WHOLE = new Shard(0, 1);

  private static final Pattern SHAPE = Pattern.compile("([0-9]{1,6})/([0-9]{1,6})");

  static Shard parse(String text) {
    Matcher parts = SHAPE.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) >= Integer.parseInt(parts.group(2))) {
      throw new CommandException("--shard must be i/n with i from 0 to n-1, such as 0/8");
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  boolean holds(Row row) {
    var checksum = new CRC32();
    checksum.update(row.id().getBytes(UTF_8));
    return checksum.getValue() % count == index;
  }
}
