package dev.saltmill.service.http.api;

import dev.saltmill.service.admission.BudgetReport;
import dev.saltmill.service.admission.ProfileCosts;
import dev.saltmill.service.admission.Workers;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Administration")
final class BudgetController {
  private final Workers workers;
  private final ProfileCosts costs;

  BudgetController(Workers workers, ProfileCosts costs) {
    this.workers = workers;
    this.costs = costs;
  }

  @GetMapping(path = "/v1/budget", produces = MediaType.APPLICATION_JSON_VALUE)
  @Operation(summary = "Report capacity, its use and the headroom")
  BudgetReport budget() {
    return workers.report(costs.byName());
  }
}
