package dev.saltmill.service.cli.bulk;

import dev.saltmill.Spelling;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.common.CommandException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the framework which is to read the hashes without Saltmill. */
final class SpellingOption {
  @Option(
      names = "--spelling",
      paramLabel = "NAME",
      description =
          "For leaving Saltmill: django, spring, or plain for PHP, Rails and Node. An upgrade then"
              + " wraps nothing, and writes bare Argon2id hashes as that framework does. An audit"
              + " counts the rows that it cannot read.")
  private @Nullable String name;

  RowPlanner applyTo(RowPlanner planner) {
    return name == null
        ? planner
        : planner.withSpelling(
            Stream.of(Spelling.values())
                .filter(spelling -> spelling.id().equals(name))
                .findFirst()
                .orElseThrow(
                    () ->
                        new CommandException(
                            "--spelling must be one of "
                                + Stream.of(Spelling.values()).map(Spelling::id).toList())));
  }
}
