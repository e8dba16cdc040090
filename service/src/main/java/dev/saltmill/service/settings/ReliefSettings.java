package dev.saltmill.service.settings;

import java.time.Duration;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code saltmill.relief.*} properties.
 *
 * @param key signs tickets and decoys. If empty, the replicas share one through the database.
 */
public record ReliefSettings(
    boolean enabled, @DefaultValue("") String key, @DefaultValue("10m") Duration ticketTime) {
  private static final int SHORTEST_KEY = 32;

  public ReliefSettings {
    if (!key.isEmpty() && key.length() < SHORTEST_KEY) {
      throw new IllegalArgumentException(
          "saltmill.relief.key must have " + SHORTEST_KEY + " random characters or more");
    }
    if (ticketTime.isNegative() || ticketTime.isZero()) {
      throw new IllegalArgumentException("saltmill.relief.ticket-time must be positive");
    }
  }

  @Override
  public String toString() {
    return "ReliefSettings[hidden]";
  }
}
