package dev.saltmill.service.pepper;

import dev.saltmill.Saltmill;
import dev.saltmill.service.metrics.BudgetMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.stereotype.Component;

/** Shows a locked pepper, a lost token or a missing key, even on a replica that has no traffic. */
@Component
final class PepperMetric implements MeterBinder {
  private final Saltmill saltmill;
  private final MissingKeys missing;

  PepperMetric(Saltmill saltmill, MissingKeys missing) {
    this.missing = missing;
    this.saltmill = saltmill;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    BudgetMetrics.gauge(
        registry,
        "pepper.unavailable",
        () -> saltmill.pepper().filter(pepper -> !pepper.keys().isAvailable()).isPresent() ? 1 : 0);
    BudgetMetrics.gauge(
        registry,
        "credentials.without.key",
        () -> missing.credentials().values().stream().mapToLong(Long::longValue).sum());
  }
}
