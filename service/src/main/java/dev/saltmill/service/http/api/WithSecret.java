package dev.saltmill.service.http.api;

import org.jspecify.annotations.Nullable;

/** A request that carries a password, or a relief proof in its place. */
public interface WithSecret {
  String PROOF = "In place of the password: a server relief proof.";
  String SOURCE = "The end user's address or device, for throttling.";
  String TICKET = "With a proof: the ticket of its enrolment challenge.";

  @Nullable String password();

  @Nullable String proof();
}
