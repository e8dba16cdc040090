package dev.saltmill.service.cli;

import dev.saltmill.Saltmill;
import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.bench.ConsoleStudy;
import dev.saltmill.service.tuning.bench.PaperStudies;
import dev.saltmill.service.tuning.bench.StudyFiles;
import dev.saltmill.service.tuning.bench.StudyPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code saltmill bench}. */
@Command(
    name = "bench",
    sortOptions = false,
    header = "Measures time, CPU, memory and throughput over a grid of profiles.",
    description = {
      "Without --grid it runs 27 Argon2id profiles beside bcrypt, scrypt and PBKDF2, in a minute or"
          + " two.",
      "",
      "  saltmill bench --html report.html",
      "  saltmill bench --grid argon2id:m=65536/131072,t=1/3,p=1 --grid bcrypt:cost=10/12",
      "  SALTMILL_RESEARCH_ENABLED=true saltmill bench --study survey --html survey.html",
      ""
    })
public final class BenchCommand implements Callable<Integer> {
  private final Supplier<Settings> settings;

  @Option(
      names = "--grid",
      paramLabel = "GRID",
      description = "A scheme, with values of its parameters joined by /. May be repeated.")
  private List<String> axes = new ArrayList<>();

  @Option(
      names = "--study",
      paramLabel = "NAME",
      description =
          "In place of a grid, a paper's comparison: lightpolyphs or survey. Needs the research"
              + " schemes.")
  private @Nullable String paper;

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Timed hashes for each profile. Default: 5.")
  private @Nullable Integer repeats;

  @Option(names = "--csv", paramLabel = "FILE", description = "Write the results as CSV.")
  private @Nullable Path csv;

  @Option(names = "--json", paramLabel = "FILE", description = "Write them as JSON.")
  private @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a report with charts, which needs no other file.")
  private @Nullable Path html;

  public BenchCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() throws IOException {
    Settings loaded = settings.get();
    Saltmill saltmill = Library.builder(loaded).build();
    StudyPlan plan = PaperStudies.orGrid(paper, axes, loaded.researchEnabled());
    var study = new ConsoleStudy(saltmill, loaded, new StudyFiles(csv, json, html), System.out);
    boolean allMeasured = study.run(plan, repeats);
    return allMeasured ? 0 : 1;
  }
}
