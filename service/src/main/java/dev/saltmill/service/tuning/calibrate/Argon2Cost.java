package dev.saltmill.service.tuning.calibrate;

/**
 * An Argon2id cost with one lane: more lanes would help an attacker's GPU more than a busy server.
 */
record Argon2Cost(long mebibytes, long passes) {
  /** OWASP's minimum. Its equivalent for one pass is 46 MiB. */
  static final Argon2Cost FLOOR = new Argon2Cost(19, 2);

  private static final long ONE_PASS_MEBIBYTES = 46;

  /** Spends this much filling, in MiB, on memory first, then on passes. */
  static Argon2Cost filling(double mebibytes, long mostMebibytes) {
    long passes = (long) Math.max(1, Math.floor(mebibytes / (double) mostMebibytes));
    long memory = Math.min(mostMebibytes, (long) mebibytes);
    // Whole passes at full memory could fall far short, so one more may take a little memory.
    if ((double) (memory * passes) < 0.85 * mebibytes
        || (passes == 1 && memory < ONE_PASS_MEBIBYTES)) {
      passes++;
      memory = Math.min(mostMebibytes, (long) (mebibytes / (double) passes));
    }
    return new Argon2Cost(Math.max(FLOOR.mebibytes, memory), passes);
  }

  double filled() {
    return (double) (mebibytes * passes);
  }

  String spec() {
    return "argon2id:m=" + 1024 * mebibytes + ",t=" + passes + ",p=1";
  }
}
