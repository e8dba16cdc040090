package dev.saltmill.service.bulk.upgrade;

import dev.saltmill.service.bulk.hashing.ParallelHasher;
import dev.saltmill.service.bulk.hashing.Progress;
import dev.saltmill.service.bulk.plan.Finding;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Copies a file with its hashes upgraded and every other character as it was. */
final class FileUpgrade {
  private final ExportFile file;
  private final RowPlanner planner;
  private final Path out;

  FileUpgrade(ExportFile file, RowPlanner planner, Path out) throws IOException {
    this.file = file;
    this.planner = planner;
    this.out = out;
    if (!file.charset().canEncode()) {
      throw new CommandException(
          file.charset() + " can be read but not written; save the file as UTF-8 first");
    }
    // Some encoders would put a byte order mark before every batch.
    if (file.charset().encode("aa").remaining() != 2 * file.charset().encode("a").remaining()) {
      throw new CommandException("--encoding must name the byte order, as UTF-16LE does");
    }
    for (Path written : List.of(out, PartialOutput.partialOf(out), PartialOutput.stateOf(out))) {
      if (Files.exists(written)
          && (!Files.isRegularFile(written) || Files.isSameFile(file.path(), written))) {
        throw new CommandException(
            written
                + " would be written, so it must be a new or plain file other than the input;"
                + " choose another --out");
      }
    }
  }

  /**
   * Writes the output, and returns how many rows it has upgraded.
   *
   * @param settings all that affects the result, so that a run resumes only its own work
   */
  long run(ParallelHasher hasher, long toUpgrade, String settings, PrintStream log)
      throws IOException {
    try (var output = new PartialOutput(out, fingerprint(settings));
        Stream<ExportFile.Part> parts = file.parts()) {
      PartialOutput.State start = output.state();
      file.copyNote().ifPresent(log::println);
      if (start.bytes() == 0) {
        output.append(file.charset().encode(file.preamble()), 0, 0);
      } else {
        log.println("Resuming after " + start.upgraded() + " upgraded rows.");
      }
      var progress = new Progress(toUpgrade - start.upgraded(), log);
      hasher.run(
          parts.skip(start.records()).iterator(),
          ExportFile.Part::weight,
          part -> part.row().map(planner::examine).flatMap(Finding::change),
          batch -> progress.add(write(batch, output)));
      output.finish();
      return output.state().upgraded();
    }
  }

  private long write(List<ParallelHasher.Hashed<ExportFile.Part>> batch, PartialOutput output) {
    String text =
        batch.stream()
            .map(
                hashed ->
                    hashed.hash() == null
                        ? hashed.item().text()
                        : hashed.item().withHash(hashed.hash()))
            .collect(Collectors.joining());
    long upgraded = batch.stream().filter(hashed -> hashed.hash() != null).count();
    try {
      output.append(file.charset().encode(text), batch.size(), upgraded);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return upgraded;
  }

  private String fingerprint(String settings) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    DigestUtils.updateDigest(digest, settings);
    return HexFormat.of().formatHex(DigestUtils.digest(digest, file.path()));
  }
}
