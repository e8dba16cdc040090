package dev.saltmill.service.cli;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.Saltmill;
import dev.saltmill.Tenant;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.settings.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --tenant} option, which goes with a context. */
public final class TenantOption {
  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      description =
          "The tenant of the caller that sends the context. Needed with"
              + " SALTMILL_PEPPER_BIND_TENANT, and for hashes made under it.")
  private @Nullable String tenant;

  public Optional<String> name() {
    return Optional.ofNullable(tenant);
  }

  /** The library as the servers use it for that tenant's callers. */
  public Saltmill applyTo(Saltmill saltmill, Settings settings, boolean hasContext) {
    boolean binds = settings.pepper().bindTenant();
    if (tenant == null) {
      require(
          !binds || !hasContext || saltmill.pepper().isEmpty(),
          "SALTMILL_PEPPER_BIND_TENANT binds a context to its tenant; pass --tenant with the tenant"
              + " of the application's key. A wrong one locks everybody out, and no test of a"
              + " password here, not even --check-id, can show that it is wrong");
      return saltmill;
    }
    // No caller could have a tenant that a subject cannot.
    return new Tenant(new Subject(tenant, "any").tenant(), binds).view(saltmill);
  }
}
