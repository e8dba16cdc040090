package dev.saltmill.service.http.api;

import dev.saltmill.Challenge;
import dev.saltmill.ReliefMode;
import dev.saltmill.StoredHash;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Right;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.signin.credentials.Credential;
import dev.saltmill.service.signin.credentials.Credentials;
import dev.saltmill.service.signin.relief.Challenges;
import dev.saltmill.service.signin.relief.EnrolmentTickets;
import dev.saltmill.service.signin.relief.ReliefSwitch;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@Tag(
    name = "Server relief",
    description = "The client runs Argon2, and sends a proof in place of the password.")
record ChallengeController(
    ReliefSwitch relief, Challenges challenges, EnrolmentTickets tickets, Credentials credentials) {
  @PostMapping(path = "/v1/relief/challenge", produces = MediaType.APPLICATION_JSON_VALUE)
  @Operation(
      summary = "Get what a client needs to make a proof",
      description = "A subject that is unknown, or cannot use relief, gets a stable decoy.")
  Mono<ChallengeReply> challenge(
      @RequestAttribute Caller caller, @RequestBody ChallengeRequest request) {
    relief.requireOn();
    Optional<ReliefMode> mode =
        Optional.ofNullable(request.mode()).map(ChallengeController::modeNamed);
    if (request.subject() != null) {
      Subject subject = caller.subject(request.subject());
      // The decoy is made for a real account too, so that the time taken does not tell them apart.
      return challenges
          .decoy(caller, subject, request.profile(), mode)
          .zipWith(
              hashOf(caller, subject, request),
              (decoy, stored) -> Challenges.usable(stored, mode).orElse(decoy))
          .map(challenge -> ChallengeReply.of(challenge, null));
    }
    if (request.namesHash()) {
      Challenge challenge =
          Challenges.usable(request.read(caller.towards(request.profile())), mode)
              .orElseThrow(ChallengeController::unavailable);
      return Mono.just(ChallengeReply.of(challenge, null));
    }
    Challenge challenge =
        Challenges.fresh(
            caller,
            request.profile(),
            request.profile() == null ? mode.or(() -> Optional.of(ReliefMode.TAG)) : mode);
    return tickets.issue(caller, challenge).map(ticket -> ChallengeReply.of(challenge, ticket));
  }

  private Mono<StoredHash> hashOf(Caller caller, Subject subject, ChallengeRequest request) {
    if (request.namesHash() || !caller.rights().contains(Right.CREDENTIALS)) {
      return Mono.just(request.read(caller.towards(request.profile())));
    }
    return credentials
        .find(caller, subject)
        .map(
            found ->
                found.map(Credential::hash).map(caller.saltmill()::read).orElse(StoredHash.ABSENT));
  }

  private static ReliefMode modeNamed(String id) {
    try {
      return ReliefMode.named(id);
    } catch (SaltmillException e) {
      throw Refusal.badRequest("mode must be tag or final-block");
    }
  }

  private static SaltmillException unavailable() {
    return new SaltmillException(
        Reason.RELIEF_UNAVAILABLE,
        "the hash is locked, wrapped, keyed, not Argon2, or of the other mode; send the password");
  }
}
