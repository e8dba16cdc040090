package dev.saltmill.service.settings;

import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The {@code saltmill.throttle.*} properties. docs/settings.md explains each. */
public record ThrottleSettings(
    @DefaultValue("5") int freeFailures,
    @DefaultValue("1s") Duration firstWait,
    @DefaultValue("15m") Duration longestWait,
    @DefaultValue("100") int lockFailures,
    @DefaultValue("90d") Duration knownSourceMemory,
    @DefaultValue("50") int sourceFailures,
    @DefaultValue("30s") Duration sourceRecovery,
    @DefaultValue("0s") Duration leastWrongTime) {

  public ThrottleSettings {
    boolean positive =
        IntStream.of(freeFailures, lockFailures, sourceFailures).allMatch(count -> count > 0)
            && Stream.of(firstWait, longestWait, knownSourceMemory, sourceRecovery)
                .allMatch(time -> time.toMillis() > 0);
    if (!positive) {
      throw new IllegalArgumentException("every saltmill.throttle setting must be positive");
    }
    if (leastWrongTime.isNegative() || leastWrongTime.toSeconds() >= 60) {
      throw new IllegalArgumentException(
          "saltmill.throttle.least-wrong-time must be under a minute; 'saltmill audit' suggests"
              + " one");
    }
  }
}
