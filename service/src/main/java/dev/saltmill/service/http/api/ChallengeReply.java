package dev.saltmill.service.http.api;

import dev.saltmill.Challenge;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

record ChallengeReply(
    @Schema(allowableValues = {"tag", "final-block"}) String mode,
    String scheme,
    int version,
    @Schema(description = "In KiB.") long m,
    long t,
    int p,
    @Schema(format = "byte") String salt,
    @Schema(description = "Of the Argon2 tag, in bytes.") int length,
    @Schema(description = "The Unicode form to put the password in first.")
        @Nullable String normalization,
    @Schema(description = "When enrolling: send it back with the proof.") @Nullable String ticket) {

  static ChallengeReply of(Challenge c, @Nullable String ticket) {
    return new ChallengeReply(
        c.mode().id(),
        c.scheme(),
        c.version(),
        c.m(),
        c.t(),
        c.p(),
        c.salt(),
        c.length(),
        c.normalization(),
        ticket);
  }
}
