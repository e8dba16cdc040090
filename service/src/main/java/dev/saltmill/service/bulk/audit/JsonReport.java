package dev.saltmill.service.bulk.audit;

import dev.saltmill.service.bulk.hashing.TimeEstimate;
import dev.saltmill.service.bulk.plan.DependenceCount;
import dev.saltmill.service.bulk.plan.Finding;
import dev.saltmill.service.bulk.plan.Survey;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.tuning.attack.AttackEstimate;
import dev.saltmill.service.tuning.attack.Attacker;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** An audit for programs. */
final class JsonReport implements AuditReport {
  private record Unreadable(String place, @Nullable String id, String code, String reason) {}

  private record Formats(
      String format,
      String cost,
      boolean meetsProfile,
      long rows,
      List<AttackEstimate> attackEstimates) {}

  private record NeedSaltmill(
      long rows, long unjudged, @Nullable String spelling, List<DependenceCount.Cause> reasons) {
    NeedSaltmill(DependenceCount count) {
      this(count.rows(), count.unjudged(), count.spelling().orElse(null), count.causes());
    }
  }

  private final PrintStream out;
  private final JsonGenerator json;

  JsonReport(PrintStream out, boolean partial) {
    this.out = out;
    this.json = Json.MAPPER.writerWithDefaultPrettyPrinter().createGenerator(out);
    json.writeStartObject()
        .writeBooleanProperty("partial", partial)
        .writeArrayPropertyStart("unreadableRows");
  }

  @Override
  public void rejected(Row row, Finding.Rejected rejection) {
    json.writePOJO(
        new Unreadable(
            row.place(),
            row.id().isEmpty() ? null : row.id(),
            rejection.code(),
            rejection.reason()));
  }

  @Override
  public void finish(
      Survey survey, TimeEstimate estimate, LeastWrongTime least, Attacker attacker) {
    List<Formats> formats =
        survey.groups().stream()
            .map(
                entry ->
                    new Formats(
                        entry.getKey().format(),
                        entry.getKey().layers(),
                        entry.getKey().meetsProfile(),
                        entry.getValue(),
                        attacker.against(survey.layersOf(entry.getKey()))))
            .toList();
    json.writeEndArray()
        .writePOJOProperty("formats", formats)
        .writePOJOProperty("pepperKeys", survey.peppers().byKey())
        .writeNumberProperty("unpeppered", survey.peppers().unpeppered())
        .writeNumberProperty("pepperedWithoutContext", survey.peppers().unbound())
        .writeNumberProperty("boundWithoutTenant", survey.bindings().withoutTenant())
        .writeNumberProperty("pepperUnchecked", survey.bindings().unchecked())
        .writePOJOProperty("needSaltmill", new NeedSaltmill(survey.dependences()))
        .writeStringProperty("profile", estimate.profile())
        .writeNumberProperty("rows", survey.rows())
        .writeNumberProperty("meetProfile", survey.meeting())
        .writeNumberProperty("toUpgrade", survey.toUpgrade())
        .writeNumberProperty("locked", survey.locked())
        .writeNumberProperty("empty", survey.empty())
        .writeNumberProperty("unreadable", survey.rejected())
        .writeNumberProperty("longestUpgrade", survey.longest())
        .writeNumberProperty("longestUpgradeWithPrefix", survey.longestWithPrefix())
        .writeStringProperty("leastWrongTime", least.value())
        .writePOJOProperty("leastWrongTimeBasis", least)
        .writeNumberProperty("threads", estimate.threads())
        .writeNumberProperty("estimatedSeconds", Math.ceil(10 * estimate.seconds()) / 10)
        .writeEndObject()
        .flush();
    out.println();
  }
}
