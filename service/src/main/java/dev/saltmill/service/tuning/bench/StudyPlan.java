package dev.saltmill.service.tuning.bench;

import dev.saltmill.research.polypasshash.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of the command measures.
 *
 * @param axes as {@code --grid} takes them; none for the usual grid
 * @param stores the PolyPassHash stores whose unlocking is timed
 */
public record StudyPlan(List<String> axes, List<Policy> stores) {
  Grid grid(@Nullable Integer repeats) {
    return new Grid(axes.isEmpty() ? null : axes.stream().map(Grid.Axis::parse).toList(), repeats);
  }
}
