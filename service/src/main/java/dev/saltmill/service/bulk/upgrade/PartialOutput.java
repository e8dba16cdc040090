package dev.saltmill.service.bulk.upgrade;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.common.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;
import tools.jackson.core.JacksonException;

/**
 * An output file that appears only when it is whole, and survives a crash before that. Text goes to
 * {@code NAME.partial}; {@code NAME.partial.state} says how much of that is durable and for which
 * job.
 */
final class PartialOutput implements AutoCloseable {
  private static final long CHECKPOINT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** How far a job has got: records of the input, rows upgraded among them, and bytes of output. */
  record State(String job, long records, long upgraded, long bytes) {}

  private final Path target;
  private final Path partial;
  private final Path stateFile;
  private final FileChannel channel;
  private State state;
  private long checkpointed = System.nanoTime();

  /** Resumes an earlier run if it was the same job, and starts afresh otherwise. */
  PartialOutput(Path target, String job) throws IOException {
    this.target = target;
    this.partial = partialOf(target);
    this.stateFile = stateOf(target);
    this.channel = PrivateFiles.open(partial);
    if (channel.tryLock() == null) {
      throw new CommandException(
          "another run is writing " + partial + "; wait for it, or choose another --out");
    }
    this.state = new State(job, 0, 0, 0);
    if (Files.exists(stateFile)) {
      State saved = readState();
      state = job.equals(saved.job()) && saved.bytes() <= channel.size() ? saved : state;
    }
    // The old state must be gone before the text that it describes is.
    checkpoint();
    channel.truncate(state.bytes()).position(state.bytes());
  }

  private State readState() {
    try {
      return Json.MAPPER.readValue(stateFile, State.class);
    } catch (JacksonException e) {
      throw new CommandException(
          stateFile + " is damaged or cannot be read; delete it, and the run starts afresh");
    }
  }

  static Path partialOf(Path target) {
    return Path.of(target + ".partial");
  }

  static Path stateOf(Path target) {
    return Path.of(partialOf(target) + ".state");
  }

  State state() {
    return state;
  }

  void append(ByteBuffer text, long records, long upgraded) throws IOException {
    PrivateFiles.write(partial, channel, text);
    state =
        new State(
            state.job(),
            state.records() + records,
            state.upgraded() + upgraded,
            channel.position());
    if (System.nanoTime() - checkpointed >= CHECKPOINT_NANOS) {
      checkpoint();
    }
  }

  void finish() throws IOException {
    channel.force(true);
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    PrivateFiles.syncFolderOf(target);
    Files.delete(stateFile);
  }

  private void checkpoint() throws IOException {
    channel.force(false);
    PrivateFiles.replace(stateFile, Json.MAPPER.writeValueAsBytes(state));
    checkpointed = System.nanoTime();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
