package dev.saltmill.service.bulk.plan;

import dev.saltmill.Demand;
import dev.saltmill.Inspection;
import dev.saltmill.ReliefMode;
import dev.saltmill.StoredHash;
import dev.saltmill.UpgradePlan;
import dev.saltmill.service.bulk.rows.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The totals of one pass over a table that hashes nothing. */
public final class Survey {
  /** A hostile or broken table could have a different cost in every row. */
  private static final int MOST_GROUPS = 1000;

  private static final String OWN_FORMAT = "saltmill";
  private static final int LONGEST_PREFIX =
      StoredHash.PREFIXES.stream().mapToInt(String::length).max().orElseThrow();

  /** Rows of one format and cost. */
  public record Group(String format, String layers, boolean meetsProfile) {}

  private final Map<Group, Long> groups = new HashMap<>();
  private final PepperCount peppers = new PepperCount();
  private final Map<Group, List<Inspection.Layer>> layersOf = new HashMap<>();
  private final VerifyCosts costs = new VerifyCosts();
  private final BindingCount bindings;
  private final DependenceCount dependences;
  private final boolean respells;
  private long rows;
  private long leftWeak;
  private long empty;
  private long locked;
  private long rejected;
  private long meeting;
  private long toUpgrade;
  private long toWrap;
  private int longest;
  private int longestUnprefixed;

  private Survey(RowPlanner planner) {
    this.bindings = new BindingCount(planner);
    this.dependences = new DependenceCount(planner);
    this.respells = planner.respells();
  }

  /** Surveys the rows, closes the stream, and tells {@code onRejected} of each rejected row. */
  public static Survey of(
      Stream<Row> rows, RowPlanner planner, BiConsumer<Row, Finding.Rejected> onRejected) {
    var survey = new Survey(planner);
    try (rows) {
      rows.forEach(
          row -> {
            Finding finding = planner.examine(row);
            survey.add(row, finding, planner);
            survey.dependences.add(row, finding);
            if (finding instanceof Finding.Usable || finding instanceof Finding.Rejected) {
              survey.peppers.add(row.hash());
              survey.bindings.add(row, finding);
            }
            if (finding instanceof Finding.Rejected rejection) {
              onRejected.accept(row, rejection);
            }
          });
    }
    return survey;
  }

  private void add(Row row, Finding finding, RowPlanner planner) {
    rows++;
    if (finding instanceof Finding.Usable usable) {
      add(row, planner.saltmill().inspect(usable.stored()), usable.plan());
      measure(row, usable, planner.prefix());
    } else if (finding instanceof Finding.Rejected) {
      rejected++;
    } else if (finding instanceof Finding.Locked) {
      locked++;
    } else {
      empty++;
    }
  }

  private void add(Row row, Inspection inspection, UpgradePlan plan) {
    String layers =
        inspection.layers().stream()
            .map(Inspection.Layer::summary)
            .collect(
                Collectors.joining(
                    " in ",
                    "",
                    ReliefMode.TAG.id().equals(inspection.relief()) ? " with relief" : ""));
    var group = new Group(inspection.format(), layers, inspection.meetsProfile());
    boolean room = groups.size() < MOST_GROUPS || groups.containsKey(group);
    if (room) {
      layersOf.putIfAbsent(group, inspection.layers());
    }
    groups.merge(
        room ? group : new Group(group.format(), "other costs", group.meetsProfile()),
        1L,
        Long::sum);
    costs.add(
        new VerifyCosts.Kind(
            layers,
            inspection.layers().get(0).scheme(),
            inspection.cost().work(),
            plan.job().demand().cost().work()),
        row);
    if (inspection.meetsProfile()) {
      meeting++;
    } else if (!plan.changes()) {
      leftWeak++;
    }
    if (!plan.job().demand().equals(Demand.NONE)) {
      toWrap++;
    }
    if (plan.changes()) {
      toUpgrade++;
    }
  }

  private void measure(Row row, Finding.Usable usable, @Nullable String givenPrefix) {
    UpgradePlan plan = usable.plan();
    if (plan.changes()) {
      longest = Math.max(longest, plan.length());
    }
    // A prefix would also be put before a string of Saltmill's own that needs nothing else.
    if (plan.changes() || usable.stored().format().equals(OWN_FORMAT)) {
      String prefix =
          givenPrefix != null && plan.changes()
              ? givenPrefix
              : StoredHash.PREFIXES.stream()
                  .filter(row.hash().trim()::startsWith)
                  .findFirst()
                  .orElse("");
      longestUnprefixed = Math.max(longestUnprefixed, plan.length() - prefix.length());
    }
  }

  /** The groups with their sizes, largest first. */
  public List<Map.Entry<Group, Long>> groups() {
    return groups.entrySet().stream()
        .sorted(
            Map.Entry.<Group, Long>comparingByValue()
                .reversed()
                .thenComparing(entry -> entry.getKey().toString()))
        .toList();
  }

  public PepperCount peppers() {
    return peppers;
  }

  public BindingCount bindings() {
    return bindings;
  }

  public DependenceCount dependences() {
    return dependences;
  }

  public VerifyCosts costs() {
    return costs;
  }

  /** The layers of a group's hashes; none for a group of other costs. */
  public List<Inspection.Layer> layersOf(Group group) {
    return layersOf.getOrDefault(group, List.of());
  }

  public long rows() {
    return rows;
  }

  public long empty() {
    return empty;
  }

  public long locked() {
    return locked;
  }

  public long rejected() {
    return rejected;
  }

  public long meeting() {
    return meeting;
  }

  /**
   * Rows that an upgrade would change: those to wrap, and those that only need another spelling or
   * pepper.
   */
  public long toUpgrade() {
    return toUpgrade;
  }

  public long toWrap() {
    return toWrap;
  }

  /** The longest string that an upgrade would write, or 0. */
  public int longest() {
    return longest;
  }

  /** The same for an upgrade with any {@code --prefix}, whether or not this run has one. */
  public int longestWithPrefix() {
    return longestUnprefixed == 0 ? 0 : longestUnprefixed + LONGEST_PREFIX;
  }

  /** What an upgrade leaves as it is, as a clause. */
  public String untouched() {
    long fine = rows - toUpgrade - locked - empty - rejected;
    String why = leftWeak == 0 ? "already meet the profile" : "need no change";
    return "%s %s, %s locked, %s empty, %s rejected"
        .formatted(fine, respells ? "stay as they are" : why, locked, empty, rejected);
  }
}
