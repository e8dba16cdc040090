package dev.saltmill.service.hashing;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Inspection;
import dev.saltmill.Saltmill;
import dev.saltmill.Upgrade;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.hashing.Replies.HashReply;
import dev.saltmill.service.hashing.Replies.SchemesReply;
import dev.saltmill.service.hashing.Replies.VerifyReply;
import dev.saltmill.service.hashing.Requests.HashRequest;
import dev.saltmill.service.hashing.Requests.InspectRequest;
import dev.saltmill.service.hashing.Requests.UpgradeRequest;
import dev.saltmill.service.hashing.Requests.VerifyRequest;
import dev.saltmill.service.throttle.Attempt;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.TreeMap;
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

  HashingController(Saltmill saltmill, Hasher hasher) {
    this.saltmill = saltmill;
    this.hasher = hasher;
  }

  @PostMapping("/hash")
  @Operation(summary = "Hash a new password")
  Mono<HashReply> hash(@RequestAttribute Caller caller, @RequestBody HashRequest request) {
    return hasher
        .hash(caller, caller.towards(request.profile()), request.password())
        .map(HashReply::new);
  }

  @PostMapping("/verify")
  @Operation(
      summary = "Check a password against a stored hash",
      description = "A wrong password is a 200 with valid: false.")
  Mono<VerifyReply> verify(@RequestAttribute Caller caller, @RequestBody VerifyRequest request) {
    Saltmill view = caller.towards(request.profile());

    return hasher
        .verify(
            caller,
            view,
            request.password(),
            request.read(view),
            Attempt.onHash(caller, request.subject(), request.source(), request.hash()),
            requireNonNullElse(request.upgrade(), true))
        .map(result -> new VerifyReply(result.valid(), result.upgradedHash().orElse(null)));
  }

  @PostMapping("/upgrade")
  @Operation(summary = "Strengthen a stored hash without its password")
  Mono<Upgrade> upgrade(@RequestAttribute Caller caller, @RequestBody UpgradeRequest request) {
    Saltmill view = caller.towards(request.profile());
    return hasher.upgrade(caller, view, request.read(view));
  }

  @PostMapping("/inspect")
  @Operation(summary = "Describe a stored hash")
  Inspection inspect(@RequestAttribute Caller caller, @RequestBody InspectRequest request) {
    Saltmill view = caller.towards(request.profile());
    return view.inspect(request.read(view));
  }

  @GetMapping("/schemes")
  @Operation(summary = "List the schemes, who serves each, and the profiles")
  SchemesReply schemes() {
    var profiles = new TreeMap<String, String>();
    saltmill.profiles().forEach((name, profile) -> profiles.put(name, profile.toString()));
    return new SchemesReply(saltmill.schemes(), profiles);
  }
}
