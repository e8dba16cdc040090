package dev.saltmill.bench;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The peak memory of {@code saltmill upgrade} on JSON exports of two sizes. */
public final class ExportMemory {
  private static final String USER =
      "{\"_id\":{\"$oid\":\"%1$024x\"},\"email\":\"user%1$d@example.test\",\"auth\":{\"hash\":\"%1$032x\"}}";

  private ExportMemory() {}

  public static void main(String[] args) throws Exception {
    Path folder = Files.createTempDirectory("saltmill-bench");
    try {
      measure(folder, 100_000, false);
      measure(folder, 1_000_000, true);
    } finally {
      ServerProcess.deleteTree(folder);
    }
  }

  private static void measure(Path folder, int users, boolean oneLine) throws Exception {
    Path in = folder.resolve("in.json");
    try (Writer text = Files.newBufferedWriter(in)) {
      text.write(oneLine ? "[" : "");
      for (int id = 0; id < users; id++) {
        text.write(USER.formatted(id));
        text.write(!oneLine ? "\n" : id < users - 1 ? "," : "]");
      }
    }
    BulkUpgrade.Run run =
        BulkUpgrade.upgrade(
            folder,
            "argon2id:m=8,t=1,p=1",
            users,
            List.of("--file=" + in, "--from=json", "--column=auth.hash", "--id-column=email"));
    System.out.printf(
        "%,d users %s (%d MiB): %.1f s, peak resident memory %d MiB%n",
        users,
        oneLine ? "in an array on one line" : "as JSON Lines",
        Files.size(in) >> 20,
        run.seconds(),
        run.peakMib());
  }
}
