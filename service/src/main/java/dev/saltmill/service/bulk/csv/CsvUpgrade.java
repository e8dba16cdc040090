package dev.saltmill.service.bulk.csv;

import dev.saltmill.service.bulk.rows.Finding;
import dev.saltmill.service.bulk.rows.ParallelHasher;
import dev.saltmill.service.bulk.rows.Progress;
import dev.saltmill.service.bulk.rows.RowPlanner;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Copies a CSV file with its hashes upgraded and every other character as it was. */
public final class CsvUpgrade {
  private final CsvFile file;
  private final RowPlanner importer;
  private final Path out;

  public CsvUpgrade(CsvFile file, RowPlanner importer, Path out) throws IOException {
    this.file = file;
    this.importer = importer;
    this.out = out;
    if (!file.charset().canEncode()) {
      throw new CommandException(
          file.charset() + " can be read but not written; save the file as UTF-8 first");
    }
    // Some encoders would put a byte order mark before every batch.
    if (file.charset().encode("aa").remaining() != 2 * file.charset().encode("a").remaining()) {
      throw new CommandException("--encoding must name the byte order, as UTF-16LE does");
    }
    for (Path written : List.of(out, PartialOutput.partialOf(out))) {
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
  public long run(ParallelHasher mill, long toUpgrade, String settings) throws IOException {
    try (var output = new PartialOutput(out, fingerprint(settings));
        Stream<CsvLine> lines = file.lines()) {
      PartialOutput.State start = output.state();
      if (start.records() == 0) {
        output.append(file.charset().encode(file.preamble()), 0, 0);
      } else {
        System.err.println("Resuming after " + start.upgraded() + " upgraded rows.");
      }
      var progress = new Progress(toUpgrade - start.upgraded());
      mill.run(
          lines.skip(start.records()).iterator(),
          CsvLine::weight,
          line -> file.rowOf(line).map(importer::examine).flatMap(Finding::change),
          batch -> progress.add(write(batch, output)));
      output.finish();
      return output.state().upgraded();
    }
  }

  private long write(List<ParallelHasher.Done<CsvLine>> batch, PartialOutput output) {
    String text =
        batch.stream()
            .map(
                done ->
                    done.hash() == null
                        ? done.item().text()
                        : file.withHash(done.item(), done.hash()))
            .collect(Collectors.joining());
    long upgraded = batch.stream().filter(done -> done.hash() != null).count();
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
