package dev.saltmill.service.signin.throttle;

import java.time.Duration;

/**
 * Slows and stops guessing.
 *
 * @param patience how long an attempt may wait for the outcomes of others in flight
 * @param longestWait what a locked subject is told to wait
 */
public record Throttle(Ledger ledger, Duration patience, Duration longestWait) {
  public Guess begin(Attempt attempt) {
    return new Guess(attempt, this);
  }
}
