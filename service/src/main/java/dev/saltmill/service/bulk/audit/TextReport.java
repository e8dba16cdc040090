package dev.saltmill.service.bulk.audit;

import dev.saltmill.service.bulk.hashing.TimeEstimate;
import dev.saltmill.service.bulk.plan.Finding;
import dev.saltmill.service.bulk.plan.PepperCount;
import dev.saltmill.service.bulk.plan.Survey;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.tuning.attack.AttackEstimate;
import dev.saltmill.service.tuning.attack.Attacker;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An audit for people. */
final class TextReport implements AuditReport {
  private static final int MOST_LISTED = 50;

  private final List<String> listed = new ArrayList<>();
  private final PrintStream out;

  TextReport(PrintStream out) {
    this.out = out;
  }

  @Override
  public void rejected(Row row, Finding.Rejected rejection) {
    if (listed.size() < MOST_LISTED) {
      listed.add("  " + row.place() + ": " + rejection.reason());
    }
  }

  @Override
  public void finish(
      Survey survey, TimeEstimate estimate, LeastWrongTime least, Attacker attacker) {
    String columns =
        "%10s  %-"
            + survey.groups().stream()
                .mapToInt(group -> group.getKey().format().length())
                .reduce(6, Math::max)
            + "s  %-5s  %s%n";
    out.printf(columns, "Rows", "Format", "Meets", "Cost");
    for (var entry : survey.groups()) {
      Survey.Group group = entry.getKey();
      out.printf(
          columns,
          entry.getValue(),
          group.format(),
          group.meetsProfile() ? "yes" : "no",
          group.layers());
    }
    out.println();
    total(survey.rows(), "rows in all");
    total(survey.meeting(), "meet the profile " + estimate.profile());
    total(
        survey.toUpgrade(),
        "to upgrade"
            + (survey.toUpgrade() == 0
                ? ""
                : ": " + estimate + ", writing up to " + lengths(survey)));
    total(survey.locked(), "locked");
    total(survey.empty(), "empty");
    total(survey.rejected(), "unreadable");
    PepperCount peppers = survey.peppers();
    total(peppers.unpeppered(), "without a pepper");
    peppers.byKey().forEach((key, rows) -> total(rows, "under the pepper key " + key));
    if (!peppers.byKey().isEmpty()) {
      total(peppers.unbound(), "peppered without a context");
      total(survey.bindings().withoutTenant(), "bound to a context without its tenant");
      total(survey.bindings().unchecked(), "peppered, and not checked against their accounts");
    }
    out.println();
    survey.dependences().lines().forEach(out::println);
    suggest(least);
    attack(survey, attacker);
    if (!listed.isEmpty()) {
      out.printf(
          "%nUnreadable rows%s:%n",
          survey.rejected() > MOST_LISTED
              ? " (the first " + MOST_LISTED + "; --json lists all)"
              : "");
      listed.forEach(out::println);
    }
  }

  private static String lengths(Survey survey) {
    return survey.longest()
        + " characters"
        + (survey.longestWithPrefix() > survey.longest()
            ? ", or " + survey.longestWithPrefix() + " with --prefix {saltmill}"
            : "");
  }

  private void suggest(LeastWrongTime least) {
    out.printf(
        "%nSo that time does not tell accounts apart, set %s=%s.%n"
            + "That is twice the slowest verify on this machine:%n  the profile: %s ms%n",
        LeastWrongTime.SETTING, least.value(), least.profileMillis());
    Stream.ofNullable(least.slowest()).forEach(this::verifyTime);
    if (!least.outliers().isEmpty()) {
      out.println(
          "It leaves out these rows, which are far slower than the rest. Time still tells them"
              + " apart, so reset them, or choose a longer time:");
      least.outliers().stream().limit(MOST_LISTED).forEach(this::verifyTime);
    }
  }

  private void verifyTime(LeastWrongTime.Rows rows) {
    out.printf(
        "  %s (%s%s): %s%s ms%s%n",
        rows.cost(),
        rows.place(),
        rows.rows() == 1 ? "" : " and " + (rows.rows() - 1) + " more",
        rows.measured() ? "" : "by its price, about ",
        rows.millis(),
        rows.upgradedMillis() == rows.millis()
            ? ""
            : ", and " + rows.upgradedMillis() + " ms once upgraded");
  }

  private void attack(Survey survey, Attacker attacker) {
    if (!survey.groups().isEmpty()) {
      out.printf("%nAn attacker's cost, estimated for the cheapest GPU that has a figure:%n");
    }
    survey.groups().stream()
        .map(Map.Entry::getKey)
        .map(
            group ->
                "  "
                    + group.layers()
                    + ": "
                    + Attacker.cheapest(attacker.against(survey.layersOf(group)))
                        .map(AttackEstimate::toString)
                        .orElse("no figure"))
        .distinct()
        .forEach(out::println);
  }

  private void total(long rows, String what) {
    out.printf("%10s  %s%n", rows, what);
  }
}
