package dev.saltmill.service.relief;

import dev.saltmill.Challenge;
import dev.saltmill.ReliefMode;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Right;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.credentials.CredentialStore;
import dev.saltmill.service.database.DatabaseAccess;
import dev.saltmill.service.database.StateDatabase;
import dev.saltmill.service.problem.Refusal;
import dev.saltmill.service.settings.ReliefSettings;
import dev.saltmill.service.settings.Settings;
import dev.saltmill.service.tickets.Signer;
import dev.saltmill.service.tickets.Tickets;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;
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
final class ChallengeController {
  private static final int SALT_BYTES = 16;

  private final ReliefSettings settings;
  private final Tickets tickets;
  private final Signer signer;
  private final DatabaseAccess access;
  private final CredentialStore store;

  ChallengeController(
      Settings settings,
      Tickets tickets,
      Signer signer,
      StateDatabase database,
      DatabaseAccess access) {
    this.settings = settings.relief();
    this.tickets = tickets;
    this.signer = signer;
    this.access = access;
    this.store = new CredentialStore(database);
  }

  @PostMapping(path = "/v1/relief/challenge", produces = MediaType.APPLICATION_JSON_VALUE)
  @Operation(
      summary = "Get what a client needs to make a proof",
      description = "A subject that is unknown, or cannot use relief, gets a stable decoy.")
  Mono<ChallengeReply> challenge(
      @RequestAttribute Caller caller, @RequestBody ChallengeRequest request) {
    settings.requireEnabled();
    Optional<ReliefMode> mode =
        Optional.ofNullable(request.mode()).map(ChallengeController::modeNamed);
    if (request.subject() != null) {
      Subject subject = caller.subject(request.subject());
      // The decoy is made for a real account too, so that the time taken does not tell them apart.
      return decoy(caller, subject, request.profile(), mode)
          .zipWith(
              hashOf(caller, subject, request),
              (decoy, stored) -> usable(stored, mode).orElse(decoy))
          .map(challenge -> ChallengeReply.of(challenge, null));
    }
    if (request.namesHash()) {
      Challenge challenge =
          usable(request.read(caller.towards(request.profile())), mode)
              .orElseThrow(ChallengeController::unavailable);
      return Mono.just(ChallengeReply.of(challenge, null));
    }
    Challenge challenge =
        fresh(
            caller,
            request.profile(),
            request.profile() == null ? mode.or(() -> Optional.of(ReliefMode.TAG)) : mode);
    return tickets.issue(caller, challenge).map(ticket -> ChallengeReply.of(challenge, ticket));
  }

  private Mono<StoredHash> hashOf(Caller caller, Subject subject, ChallengeRequest request) {
    if (request.namesHash() || !caller.rights().contains(Right.CREDENTIALS)) {
      return Mono.just(request.read(caller.towards(request.profile())));
    }
    return access
        .read(caller.name(), () -> store.hashOf(subject))
        .map(hash -> hash.map(caller.saltmill()::read).orElse(StoredHash.ABSENT));
  }

  /**
   * Like a real account's, its salt changes when its cost does, and not otherwise. If nothing says
   * which mode the accounts have, decoys come in both, so that neither proves that one exists.
   */
  private Mono<Challenge> decoy(
      Caller caller, Subject subject, @Nullable String profile, Optional<ReliefMode> mode) {
    return signer
        .sign("decoy", caller, subject.name())
        .map(
            seed -> {
              boolean tag = profile == null && mode.isEmpty() && seed[0] < 0;
              Challenge model = fresh(caller, profile, tag ? Optional.of(ReliefMode.TAG) : mode);
              String shape = "%s,%s,%s,%s".formatted(model.mode(), model.m(), model.t(), model.p());
              return model.withSalt(
                  Arrays.copyOf(
                      new HmacUtils(HmacAlgorithms.HMAC_SHA_256, seed).hmac(shape), SALT_BYTES));
            });
  }

  /** A new challenge from the profile named, or else the caller's if it suits, or else relief. */
  private static Challenge fresh(
      Caller caller, @Nullable String profile, Optional<ReliefMode> mode) {
    Saltmill view = caller.towards(profile);
    boolean suits = view.profile().reliefMode().filter(own -> own == mode.orElse(own)).isPresent();
    Challenge challenge = (suits || profile != null ? view : view.withRelief()).newChallenge();
    if (challenge.mode() != mode.orElse(challenge.mode())) {
      throw Refusal.badRequest(
          "the profile does not make hashes for that mode; name one that does");
    }
    return challenge;
  }

  private static Optional<Challenge> usable(StoredHash stored, Optional<ReliefMode> mode) {
    return stored
        .challenge()
        .filter(challenge -> challenge.mode() == mode.orElse(challenge.mode()));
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
