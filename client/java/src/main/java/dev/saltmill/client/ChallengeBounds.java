package dev.saltmill.client;

import dev.saltmill.Challenge;
import dev.saltmill.format.StrictBase64;

/**
 * What a challenge may ask. Below the floor a proof is cheap to crack for whoever sent the
 * challenge, and above the ceiling it would exhaust the prover.
 *
 * @param minWork the least m times t, with m in KiB
 * @param maxWork the most m times t
 * @param legacy whether to accept Argon2i, Argon2d, version 16 and salts of 8 to 15 bytes
 */
public record ChallengeBounds(
    long minMemoryKib, long minWork, long maxMemoryKib, long maxWork, boolean legacy) {
  /** Argon2id from 19 MiB at t=2, the {@code owasp} profile, up to 256 MiB at t=8. */
  public static final ChallengeBounds DEFAULT =
      new ChallengeBounds(19_456, 2 * 19_456, 262_144, 8 * 262_144, false);

  private static final int FULL_BYTES = 16;
  private static final int LEGACY_SALT_BYTES = 8;

  /**
   * Checks the bounds.
   *
   * @throws IllegalArgumentException unless each floor is positive and at most its ceiling
   */
  public ChallengeBounds {
    if (minMemoryKib < 1 || minWork < 1 || maxMemoryKib < minMemoryKib || maxWork < minWork) {
      throw new IllegalArgumentException("each floor must be positive and at most its ceiling");
    }
  }

  void check(Challenge challenge) {
    long m = challenge.m();
    require(
        m >= minMemoryKib && m <= maxMemoryKib,
        "m=%s KiB, outside %s to %s".formatted(m, minMemoryKib, maxMemoryKib));
    // The ceiling first and by division, so that m times t cannot overflow.
    long t = challenge.t();
    require(
        t >= 1 && t <= maxWork / m && m * t >= minWork,
        "m=%s and t=%s, whose product is outside %s to %s".formatted(m, t, minWork, maxWork));
    require(
        legacy || (challenge.scheme().equals("argon2id") && challenge.version() == 19),
        "something other than Argon2id version 19");
    int leastSalt = legacy ? LEGACY_SALT_BYTES : FULL_BYTES;
    require(
        saltBytes(challenge) >= leastSalt, "a salt that is not " + leastSalt + " bytes or more");
    require(challenge.length() >= FULL_BYTES, "a tag of under " + FULL_BYTES + " bytes");
  }

  private static int saltBytes(Challenge challenge) {
    try {
      return StrictBase64.decode(challenge.salt()).length;
    } catch (IllegalArgumentException e) {
      return 0;
    }
  }

  private static void require(boolean holds, String asked) {
    if (!holds) {
      throw new RefusedException(
          ClientException.NO_STATUS,
          "challenge_out_of_bounds",
          "the challenge asks for " + asked + "; if that is intended, widen the ChallengeBounds");
    }
  }
}
