package dev.saltmill.service.bulk.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Swap;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.common.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ReversedLinesFileReader;
import tools.jackson.core.JacksonException;

/**
 * The old values of upgraded rows, as JSON Lines: a header, then one {@link Swap} a line. A swap is
 * durable here before the database sees it, so a line may describe a write that never happened, but
 * no write lacks its line.
 */
final class Journal implements AutoCloseable {
  private record Header(int saltmillJournal, String table) {}

  private final Path path;
  private final FileChannel channel;
  private final String header;

  /** Opens a table's journal, or starts one. */
  Journal(Path path, LiveTable table) throws IOException {
    this.path = path;
    this.header = Json.MAPPER.writeValueAsString(new Header(1, table.signature()));
    this.channel = PrivateFiles.open(path);
    if (channel.tryLock() == null) {
      throw new CommandException(
          "another run is using " + path + "; give each shard a journal of its own");
    }
    byte[] expected = (header + "\n").getBytes(UTF_8);
    ByteBuffer found = ByteBuffer.allocate(expected.length);
    channel.read(found, 0);
    if (!Arrays.equals(found.array(), 0, found.position(), expected, 0, found.position())) {
      throw new CommandException(
          path
              + " is not a journal of "
              + table.signature()
              + "; name that table's journal, or a new file");
    }
    PrivateFiles.restrict(path);
    dropTornLine();
    if (channel.size() == 0) {
      append(header + "\n");
      PrivateFiles.syncFolderOf(path);
    }
  }

  Path path() {
    return path;
  }

  void record(List<Swap> swaps) {
    try {
      append(
          swaps.stream()
              .map(swap -> Json.MAPPER.writeValueAsString(swap) + "\n")
              .collect(Collectors.joining()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Newest first, so that a row upgraded by two runs is unwound in order. */
  void readBackwards(int batchSize, Consumer<List<Swap>> reader) throws IOException {
    try (var lines = ReversedLinesFileReader.builder().setPath(path).setCharset(UTF_8).get()) {
      var batch = new ArrayList<Swap>();
      for (String line = lines.readLine();
          line != null && !line.equals(header);
          line = lines.readLine()) {
        batch.add(Json.MAPPER.readValue(line, Swap.class));
        if (batch.size() == batchSize) {
          reader.accept(List.copyOf(batch));
          batch.clear();
        }
      }
      reader.accept(batch);
    } catch (JacksonException e) {
      throw new CommandException(path + " has a damaged line; remove that line and run again");
    }
  }

  private void append(String text) throws IOException {
    PrivateFiles.write(path, channel, UTF_8.encode(text));
    channel.force(false);
  }

  /** A crash can leave half a line. Its write had not been sent, so nothing is lost with it. */
  private void dropTornLine() throws IOException {
    long end = channel.size();
    ByteBuffer last = ByteBuffer.allocate(1);
    while (end > 0 && channel.read(last.clear(), end - 1) == 1 && last.get(0) != '\n') {
      end--;
    }
    channel.truncate(end).position(end);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
