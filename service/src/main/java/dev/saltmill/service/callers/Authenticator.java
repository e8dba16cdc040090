package dev.saltmill.service.callers;

import java.util.Optional;

/** Finds the caller behind what a request shows. It runs on a network thread, so it never waits. */
public interface Authenticator {
  /** Nothing if this is nobody's token. */
  Optional<Caller> authenticate(String bearerToken);
}
