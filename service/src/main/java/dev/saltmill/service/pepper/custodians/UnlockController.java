package dev.saltmill.service.pepper.custodians;

import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.service.admission.Priority;
import dev.saltmill.service.admission.Workers;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.settings.PepperSettings;
import dev.saltmill.service.settings.Settings;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
@RequestMapping(path = "/v1/unlock", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Administration")
final class UnlockController {
  private static final Logger LOG = LoggerFactory.getLogger(UnlockController.class);

  @Schema(description = "Either custodian and password, or recoveryKey.")
  record UnlockRequest(
      @Nullable String custodian,
      @Schema(format = "password") @Nullable String password,
      @Schema(format = "password") @Nullable String recoveryKey) {
    @Override
    public String toString() {
      return "UnlockRequest";
    }
  }

  private final PepperSettings settings;
  private final Saltmill saltmill;
  private final Workers workers;
  private final Unlocker unlocker = new Unlocker(this::open, Clock.systemUTC());

  UnlockController(Settings settings, Saltmill saltmill, Workers workers) {
    this.settings = settings.pepper();
    this.saltmill = saltmill;
    this.workers = workers;
  }

  @GetMapping
  @Operation(operationId = "unlockState", summary = "Say whether this replica's pepper is unlocked")
  Mono<UnlockState> state() {
    return vault().map(vault -> stateOf(vault, false));
  }

  @PostMapping
  @Operation(
      summary = "Give one custodian's password, or the recovery key",
      description =
          "The reply is the same for a right and a wrong password until a quorum has come.")
  Mono<UnlockState> unlock(@RequestAttribute Caller caller, @RequestBody UnlockRequest request) {
    return vault()
        .flatMap(
            vault ->
                (keys().isLocked() ? accept(caller, vault, request) : Mono.just(true))
                    .map(good -> stateOf(vault, !good)));
  }

  private Mono<Boolean> accept(Caller caller, CustodiansFile vault, UnlockRequest request) {
    String name = request.custodian();
    String password = request.password();
    String recoveryKey = request.recoveryKey();
    if (recoveryKey != null && name == null && password == null) {
      return Mono.just(unlocker.recover(vault, recoveryKey));
    }
    if (name == null || password == null || recoveryKey != null || !vault.names().contains(name)) {
      throw Refusal.badRequest(
          "send a password with a custodian from " + vault.names() + ", or recoveryKey alone");
    }
    return Mono.using(
            () -> Password.of(password),
            secret ->
                workers.run(
                    caller.name(),
                    Priority.NEW_HASH,
                    saltmill.planProof(secret, vault.custodian(name).derivation())))
        .publishOn(Schedulers.boundedElastic())
        .map(key -> unlocker.submit(vault, name, key.result()))
        // Looking is what makes it forget keys that have waited too long.
        .doOnNext(
            good ->
                CompletableFuture.delayedExecutor(
                        Unlocker.PATIENCE.toSeconds() + 1, TimeUnit.SECONDS)
                    .execute(unlocker::waiting));
  }

  /** Read for each call, so that whoever has been replaced since the start is not let in. */
  private Mono<CustodiansFile> vault() {
    return Mono.fromSupplier(
            () ->
                settings
                    .vault()
                    .orElseThrow(
                        () ->
                            new Refusal(
                                Refusal.Code.NO_CUSTODIANS,
                                "this replica has no custodians, so there is nothing to unlock; see"
                                    + " docs/custodians.md")))
        .onErrorMap(
            IllegalArgumentException.class,
            e -> new SaltmillException(Reason.KEY_UNAVAILABLE, String.valueOf(e.getMessage())))
        .subscribeOn(Schedulers.boundedElastic());
  }

  private UnlockState stateOf(CustodiansFile vault, boolean failed) {
    return new UnlockState(
        !keys().isLocked(), vault.threshold(), vault.names(), unlocker.waiting(), failed);
  }

  private PepperKeys keys() {
    return saltmill.pepper().orElseThrow().keys();
  }

  private void open(Secrets secrets) {
    // Two quorums may have come at once.
    if (!keys().isLocked()) {
      return;
    }
    try {
      keys().unlock(settings.keys(secrets));
      LOG.info("The pepper is unlocked, with the keys {}", keys().ids());
    } catch (IllegalArgumentException e) {
      throw new SaltmillException(
          Reason.KEY_UNAVAILABLE, "the custodians were right, but " + e.getMessage());
    }
  }
}
