package dev.saltmill.service.tuning.attack;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.saltmill.Inspection;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/** An inspection, and what guessing that hash would cost. */
public record Appraisal(
    @JsonUnwrapped Inspection inspection,
    @Schema(description = "Empty where there is no figure.") List<AttackEstimate> attackEstimates) {
  public static Appraisal of(Inspection inspection, Attacker attacker) {
    return new Appraisal(inspection, attacker.against(inspection.layers()));
  }
}
