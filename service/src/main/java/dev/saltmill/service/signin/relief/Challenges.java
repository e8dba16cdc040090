package dev.saltmill.service.signin.relief;

import dev.saltmill.Challenge;
import dev.saltmill.ReliefMode;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.common.Refusal;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** What a client is told to compute: for a real account, a made-up one, or a new password. */
@Component
public record Challenges(Signer signer) {
  private static final int SALT_BYTES = 16;

  /**
   * Like a real account's, its salt changes when its cost does, and not otherwise. If nothing says
   * which mode the accounts have, decoys come in both, so that neither proves that one exists.
   */
  public Mono<Challenge> decoy(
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
  public static Challenge fresh(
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

  public static Optional<Challenge> usable(StoredHash stored, Optional<ReliefMode> mode) {
    return stored
        .challenge()
        .filter(challenge -> challenge.mode() == mode.orElse(challenge.mode()));
  }
}
