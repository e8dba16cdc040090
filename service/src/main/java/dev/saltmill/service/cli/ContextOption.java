package dev.saltmill.service.cli;

import dev.saltmill.Saltmill;
import dev.saltmill.service.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code --context} option, with its {@code --tenant}. */
final class ContextOption {
  @Option(
      names = "--context",
      paramLabel = "ID",
      description = "The account's id, which a peppered hash is bound to.")
  private @Nullable String context;

  @Mixin private final TenantOption tenant = new TenantOption();

  Saltmill applyTo(Saltmill saltmill, Settings settings) {
    return tenant.applyTo(saltmill, settings, context != null).withContext(context);
  }
}
