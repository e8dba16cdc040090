package dev.saltmill.service.bulk.plan;

import dev.saltmill.error.Reason;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.service.bulk.rows.Row;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;

/** A table's rows by what they are bound to, and by whether that binding was seen to hold. */
public final class BindingCount {
  private final RowPlanner planner;
  private final Map<Binding, Long> rows = new EnumMap<>(Binding.class);
  private final Map<Binding, Long> toRewrite = new EnumMap<>(Binding.class);
  private final Map<Reason, String> obstacles = new EnumMap<>(Reason.class);
  private long unchecked;
  private boolean tenantOpened;
  private boolean tenantFailed;

  BindingCount(RowPlanner planner) {
    this.planner = planner;
  }

  void add(Row row, Finding finding) {
    Binding binding = Binding.of(row.hash());
    rows.merge(binding, 1L, Long::sum);
    boolean hasTenant = binding == Binding.TENANT_AND_CONTEXT;
    if (finding instanceof Finding.Rejected rejected) {
      tenantFailed |= hasTenant && rejected.code().equals(Reason.PEPPER_MISMATCH.code());
    } else if (finding instanceof Finding.Usable usable) {
      Finding.Unchecked obstacle = usable.unchecked();
      if (obstacle != null) {
        unchecked++;
        obstacles.putIfAbsent(obstacle.reason(), obstacle.remedy());
      }
      tenantOpened |= hasTenant && obstacle == null;
      if (row.context() != null && getsPepper(usable)) {
        toRewrite.merge(binding, 1L, Long::sum);
      }
    }
  }

  private boolean getsPepper(Finding.Usable usable) {
    return usable.plan().changes()
        && planner.goal().addsPepper()
        && (usable.stored().pepperKey().isPresent()
            || planner.saltmill().pepper().map(Pepper::activeKey).isPresent());
  }

  /** Rows that have a hash, readable or not, with this binding. */
  public long rows(Binding binding) {
    return rows.getOrDefault(binding, 0L);
  }

  /** Rows that are bound to a context but no tenant. A stored credential's context has both. */
  public long withoutTenant() {
    return planner.ownStore() ? 0 : rows(Binding.CONTEXT);
  }

  /** Rows that have this binding now, and that the run would pepper with the context column. */
  public long toRewrite(Binding binding) {
    return toRewrite.getOrDefault(binding, 0L);
  }

  /** Peppered rows that may have been altered or copied, for all that an audit could tell. */
  public long unchecked() {
    return unchecked;
  }

  /** Why, for one such row of each kind. */
  public Collection<String> obstacles() {
    return obstacles.values();
  }

  /** Whether rows that are bound to a tenant were tried, and none opened. */
  public boolean contradictsTenant() {
    return tenantFailed && !tenantOpened;
  }
}
