package dev.saltmill.service.tuning.attack;

import static dev.saltmill.service.metrics.BudgetMetrics.gauge;

import dev.saltmill.Saltmill;
import dev.saltmill.service.admission.ProfileCosts;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import org.springframework.stereotype.Component;

/** What guessing a hash of each profile would cost an attacker. */
@Component
final class AttackMetrics implements MeterBinder {
  private final ProfileCosts costs;
  private final Saltmill saltmill;
  private final Attacker attacker;

  AttackMetrics(ProfileCosts costs, Saltmill saltmill, Attacker attacker) {
    this.costs = costs;
    this.saltmill = saltmill;
    this.attacker = attacker;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    costs.byName().keySet().forEach(name -> bindProfile(registry, name));
  }

  private void bindProfile(MeterRegistry registry, String name) {
    Saltmill view = saltmill.withProfile(name);
    for (AttackEstimate estimate : attacker.against(List.of(view.newLayer()))) {
      String[] attack = {"profile", name, "gpu", estimate.gpu()};
      gauge(registry, "attack.guesses.per.second", estimate::guessesPerSecond, attack);
      gauge(
          registry,
          "attack.dollars.per.billion.guesses",
          estimate::dollarsPerBillionGuesses,
          attack);
      if (registry.find("saltmill.attack.gpu.dollars.per.hour").tag("gpu", estimate.gpu()).gauge()
          == null) {
        gauge(
            registry,
            "attack.gpu.dollars.per.hour",
            estimate::dollarsPerHour,
            "gpu",
            estimate.gpu());
      }
    }
  }
}
