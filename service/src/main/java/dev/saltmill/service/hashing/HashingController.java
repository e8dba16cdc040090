package dev.saltmill.service.hashing;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Upgrade;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.attack.Appraisal;
import dev.saltmill.service.attack.Attacker;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.hashing.Replies.HashReply;
import dev.saltmill.service.hashing.Replies.SchemesReply;
import dev.saltmill.service.hashing.Requests.HashRequest;
import dev.saltmill.service.hashing.Requests.InspectRequest;
import dev.saltmill.service.hashing.Requests.UpgradeRequest;
import dev.saltmill.service.hashing.Requests.VerifyRequest;
import dev.saltmill.service.throttle.Attempt;
import dev.saltmill.service.throttle.Throttle;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
@RequestMapping(path = "/v1", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Hashing", description = "For hashes that the caller stores.")
final class HashingController {
  private final Saltmill saltmill;
  private final Hasher hasher;
  private final Attacker attacker;
  private final Throttle throttle;

  HashingController(Saltmill saltmill, Hasher hasher, Attacker attacker, Throttle throttle) {
    this.throttle = throttle;
    this.attacker = attacker;
    this.saltmill = saltmill;
    this.hasher = hasher;
  }

  @PostMapping("/hash")
  @Operation(summary = "Hash a new password")
  Mono<HashReply> hash(@RequestAttribute Caller caller, @RequestBody HashRequest request) {
    Optional<Subject> account = Optional.ofNullable(request.subject()).map(caller::subject);
    return hasher
        .hash(
            caller,
            bound(caller.towards(request.profile()), request.context()),
            request,
            request.ticket())
        .delayUntil(
            hash ->
                Mono.justOrEmpty(account)
                    .flatMap(reset -> throttle.passwordWasReset(caller, reset)))
        .map(HashReply::new);
  }

  @PostMapping("/verify")
  @Operation(
      summary = "Check a password against a stored hash",
      description = "A wrong password is a 200 with valid: false.")
  Mono<SignIn> verify(@RequestAttribute Caller caller, @RequestBody VerifyRequest request) {
    StoredHash stored = request.read(caller.towards(request.profile()));
    return hasher.verify(
        caller,
        bound(caller.towards(request.profile(), stored), request.context()),
        request,
        request.subject() == null ? stored : request.against(stored),
        Attempt.onHash(caller, request.subject(), request.source(), request.hash(), stored),
        requireNonNullElse(request.upgrade(), true));
  }

  @PostMapping("/upgrade")
  @Operation(summary = "Strengthen a stored hash without its password")
  Mono<Upgrade> upgrade(@RequestAttribute Caller caller, @RequestBody UpgradeRequest request) {
    Saltmill view = caller.towards(request.profile());
    return hasher.upgrade(caller, bound(view, request.context()), request.read(view));
  }

  @PostMapping("/inspect")
  @Operation(summary = "Describe a stored hash")
  Appraisal inspect(@RequestAttribute Caller caller, @RequestBody InspectRequest request) {
    StoredHash stored = request.read(caller.towards(request.profile()));
    return Appraisal.of(
        bound(caller.towards(request.profile(), stored), request.context()).inspect(stored),
        attacker);
  }

  @GetMapping("/schemes")
  @Operation(summary = "List the schemes, who serves each, and the profiles")
  SchemesReply schemes() {
    var profiles = new TreeMap<String, String>();
    saltmill.profiles().forEach((name, profile) -> profiles.put(name, profile.toString()));
    return new SchemesReply(saltmill.schemes(), profiles);
  }

  /** Contexts with a NUL are those of stored credentials. */
  private static Saltmill bound(Saltmill view, @Nullable String context) {
    if (context != null && context.indexOf('\0') >= 0) {
      throw new SaltmillException(
          Reason.INVALID_CONTEXT, "a context may not hold a NUL; send the account's id as text");
    }
    return view.withContext(context);
  }
}
