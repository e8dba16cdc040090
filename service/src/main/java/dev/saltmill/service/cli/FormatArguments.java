package dev.saltmill.service.cli;

import dev.saltmill.service.common.CommandException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the operator knows of hashes that do not describe themselves. */
public final class FormatArguments {
  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "The format of hashes that do not describe themselves, such as hex-md5. See"
              + " docs/formats.md.")
  private @Nullable String name;

  @Option(
      names = "--format-option",
      paramLabel = "NAME=VALUE",
      description = "An option of that format.")
  private Map<String, String> values = new TreeMap<>();

  @Option(
      names = "--format-option-env",
      paramLabel = "NAME=VARIABLE",
      description = "A secret option, whose value is in an environment variable.")
  private Map<String, String> variables = new TreeMap<>();

  public @Nullable String name() {
    return name;
  }

  public Map<String, String> options() {
    var options = new TreeMap<>(values);
    variables.forEach(
        (option, variable) ->
            options.put(
                option,
                Optional.ofNullable(System.getenv(variable))
                    .map(value -> LocaleCheck.requireReadable(variable, value))
                    .orElseThrow(
                        () ->
                            new CommandException(
                                "the environment variable for the format option "
                                    + option
                                    + " is not set"))));
    return options;
  }
}
