package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One pass over a file's text, which hands out all of it in order. */
interface PartReader {
  /** The most characters of one account, with whatever else its record holds. */
  int MOST_CHARS = 8 << 20;

  /** Null at the end. */
  @Nullable Part next() throws IOException;

  static CommandException tooLong(String what, long line, String remedy) {
    return new CommandException(
        "the %s at line %s is too long: the limit is %s characters; %s"
            .formatted(what, line, MOST_CHARS, remedy));
  }
}
