package dev.saltmill.service.cli.bulk;

import dev.saltmill.Saltmill;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.shapes.Shape;
import dev.saltmill.service.cli.FormatArguments;
import dev.saltmill.service.common.CommandException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The format of a table's hashes, whose options may also come from its columns. */
final class FormatOptions {
  @Mixin private final FormatArguments format = new FormatArguments();

  @Option(
      names = "--format-option-column",
      paramLabel = "NAME=COLUMN",
      description = "A format option whose value is in a column, such as salt=user_salt.")
  private Map<String, String> columns = new TreeMap<>();

  RowPlanner planner(
      Saltmill saltmill, Shape shape, @Nullable String prefix, Goal goal, boolean ownStore) {
    Map<String, String> values = format.options();
    if (!Collections.disjoint(values.keySet(), columns.keySet())) {
      throw new CommandException(
          "a format option is given both as a value and as a column; keep one");
    }
    String name = format.name() == null ? shape.format().orElse(null) : format.name();
    if (format.name() == null) {
      shape.requireOptions(values.keySet());
    }
    saltmill.checkFormat(name, values.keySet());
    saltmill.checkFormat(name, columns.keySet());
    return new RowPlanner(saltmill, name, values, prefix, goal, ownStore);
  }

  Map<String, String> columns() {
    return columns;
  }

  boolean hasOptions() {
    return !format.options().isEmpty() || !columns.isEmpty();
  }
}
