package dev.saltmill.service.cli;

import dev.saltmill.Inspection;
import dev.saltmill.Saltmill;
import dev.saltmill.service.bulk.plan.Binding;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tuning.attack.Appraisal;
import dev.saltmill.service.tuning.attack.Attacker;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code saltmill inspect}. */
@Command(
    name = "inspect",
    header = "Describes a stored hash.",
    description = {
      "Prints its format, layers and cost, and whether it meets the profile. Hashes nothing.",
      "",
      "  saltmill inspect '$2b$10$...'",
      ""
    })
public final class InspectCommand implements Callable<Integer> {
  private final Supplier<Settings> settings;
  @Mixin private final HashArgument hash = new HashArgument();
  @Mixin private final ProfileOption profile = new ProfileOption();
  @Mixin private final ContextOption context = new ContextOption();

  @Option(names = "--json", description = "Print what POST /v1/inspect would answer.")
  private boolean json;

  public InspectCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Override
  public Integer call() {
    Settings loaded = settings.get();
    Saltmill saltmill = context.applyTo(profile.library(loaded), loaded);
    Inspection inspection = saltmill.inspect(hash.read(saltmill));
    Appraisal appraisal = Appraisal.of(inspection, new Attacker(loaded.gpu().price()));
    if (json) {
      System.out.println(Json.MAPPER.writeValueAsString(appraisal));
      return 0;
    }
    line("Format", inspection.format());
    for (int i = 0; i < inspection.layers().size(); i++) {
      line(i == 0 ? "Base" : "Wrap " + i, describe(inspection.layers().get(i)));
    }
    Inspection.PepperLayer pepper = inspection.pepper();
    if (pepper != null) {
      line(
          "Pepper",
          "key "
              + pepper.key()
              + switch (Binding.of(hash.text())) {
                case NONE -> ", without a context";
                case CONTEXT -> ", bound to a context";
                case TENANT_AND_CONTEXT -> ", bound to a context and its tenant";
              });
    }
    if (inspection.relief() != null) {
      line("Relief", inspection.relief());
    }
    line(
        "Cost",
        "%s KiB of memory, %s units of work"
            .formatted(inspection.cost().memoryBytes() >> 10, inspection.cost().work()));
    line("Profile", (inspection.meetsProfile() ? "meets " : "does not meet ") + saltmill.profile());
    appraisal.attackEstimates().forEach(estimate -> line("Attack", "estimated " + estimate));
    if (appraisal.attackEstimates().isEmpty()) {
      line("Attack", "no figure");
    }
    return 0;
  }

  private static String describe(Inspection.Layer layer) {
    return "%s (%s; %s-byte salt, %s-byte output)"
        .formatted(
            layer.summary(),
            layer.standing().name().toLowerCase(Locale.ROOT),
            layer.saltBytes(),
            layer.outputBytes());
  }

  private static void line(String label, String value) {
    System.out.printf("%-9s%s%n", label, value);
  }
}
