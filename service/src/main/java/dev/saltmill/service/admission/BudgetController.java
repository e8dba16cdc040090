package dev.saltmill.service.admission;

import dev.saltmill.Demand;
import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.error.SaltmillException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Administration")
final class BudgetController {
  private final Workers workers;
  private final Map<String, Demand> demands = new TreeMap<>();

  BudgetController(Workers workers, Saltmill saltmill) {
    this.workers = workers;
    try (Password sample = Password.of("sample")) {
      for (String profile : saltmill.profiles().keySet()) {
        try {
          demands.put(profile, saltmill.withProfile(profile).planHash(sample).demand());
        } catch (SaltmillException e) {
          // A shipped profile that is over this machine's limits has no capacity to report.
        }
      }
    }
  }

  @GetMapping(path = "/v1/budget", produces = MediaType.APPLICATION_JSON_VALUE)
  @Operation(summary = "Report capacity, its use and the headroom")
  BudgetReport budget() {
    return workers.report(demands);
  }
}
