package dev.saltmill;

import java.util.Optional;

/**
 * The result of a verify.
 *
 * @param upgradedHash if present, store it in place of the hash that was verified
 */
public record Verification(boolean valid, Optional<String> upgradedHash) {
  @Override
  public String toString() {
    return "Verification[valid=" + valid + ", upgraded=" + upgradedHash.isPresent() + "]";
  }
}
