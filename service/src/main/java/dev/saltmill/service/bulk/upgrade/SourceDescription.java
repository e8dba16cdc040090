package dev.saltmill.service.bulk.upgrade;

import java.util.Optional;

/**
 * What an upgrade's checks need to know of how the operator described the rows.
 *
 * @param hasFormatOptions whether any was given, as a value or as a column
 * @param boundTenant the tenant that contexts would be bound to, if any
 * @param fingerprint all that affects what a file's rows become; it may hold a secret option
 */
public record SourceDescription(
    boolean hasFormatOptions, Optional<String> boundTenant, String fingerprint) {
  @Override
  public String toString() {
    return "SourceDescription[hidden]";
  }
}
