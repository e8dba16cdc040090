package dev.saltmill.internal.schemes;

/**
 * A hash that Magento has upgraded in place: each step takes the hex of the one before, with the
 * same salt. Each decimal digit of the parameter steps is one of Magento's versions, plus one. The
 * parameters m, t and bytes are those of version 3.
 *
 * @param argon2id the engine for the steps that are Argon2id
 */
public record MagentoChain(Engine argon2id) implements Scheme, Engine {
  public static final String ID = "magento";

  /** Version 2, and version 3 unless it says otherwise: libsodium's "interactive" costs. */
  public static final Parameters USUAL = Parameters.of("m", 65536).and("t", 2).and("bytes", 32);

  private static final int ARGON2_SALT_BYTES = 16;
  private static final int MAX_STEP_BYTES = 1024;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Standing standing() {
    return Standing.LEGACY;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.required("steps", 1, 44_444_444),
        Parameter.optional("m", 8, 0xffffffffL, USUAL.get("m")),
        Parameter.optional("t", 1, 0xffffffffL, USUAL.get("t")),
        Parameter.optional("bytes", 16, MAX_STEP_BYTES, USUAL.get("bytes")));
  }

  @Override
  public void check(Setting setting) {
    List<Setting> steps = steps(setting.parameters(), setting.salt());
    if (steps.getLast().outputBytes() != setting.outputBytes()) {
      throw SaltmillException.malformed("the digest does not have the length of its last step");
    }
  }

  /** Each step as a setting of its own scheme. */
  public static List<Setting> steps(Parameters parameters, byte[] salt) {
    return Long.toString(parameters.get("steps"))
        .chars()
        .mapToObj(
            digit ->
                switch (digit) {
                  case '1' -> digestStep(DigestAlgorithm.MD5, salt);
                  case '2' -> digestStep(DigestAlgorithm.SHA256, salt);
                  case '3' -> argon2Step(USUAL, salt);
                  case '4' -> argon2Step(parameters, salt);
                  default -> throw SaltmillException.malformed("a step is not one of 1 to 4");
                })
        .toList();
  }

  private static Setting digestStep(DigestAlgorithm digest, byte[] salt) {
    return new Setting(digest.id(), SaltedDigest.parameters(true, 1), salt, digest.outputBytes());
  }

  private static Setting argon2Step(Parameters costs, byte[] salt) {
    if (salt.length == 0) {
      throw SaltmillException.malformed("an Argon2 step has no salt");
    }
    byte[] repeated = new byte[ARGON2_SALT_BYTES];
    for (int i = 0; i < repeated.length; i++) {
      repeated[i] = salt[i % salt.length];
    }
    Parameters parameters =
        Parameters.of("v", Argon2.VERSION_13)
            .and("m", costs.get("m"))
            .and("t", costs.get("t"))
            .and("p", 1);
    return new Setting(Argon2.ID.id(), parameters, repeated, costs.getInt("bytes"));
  }

  @Override
  public boolean derivesKeys() {
    return false;
  }

  @Override
  public Cost price(Setting setting, int passwordBytes) {
    long memory = 0;
    double work = 0;
    int inputBytes = passwordBytes;
    for (Setting step : steps(setting.parameters(), setting.salt())) {
      Cost cost = (isArgon2(step) ? Argon2.ID : digestOf(step)).price(step, inputBytes);
      memory = Math.max(memory, cost.memoryBytes());
      work += (double) cost.work();
      inputBytes = 2 * step.outputBytes();
    }
    return Cost.of((double) memory, work);
  }

  /** From OpenSSL and argon2-cffi. */
  @Override
  public KnownAnswer knownAnswer() {
    return new KnownAnswer(
        Parameters.of("steps", 124).and("m", 8).and("t", 1).and("bytes", 16),
        "password",
        "saltmill",
        "70a04c61627e9cab8a512486fef47f98");
  }

  @Override
  public byte[] derive(Setting setting, Input input) {
    byte[] text = input.password().clone();
    byte[] output = new byte[0];
    try {
      for (Setting step : steps(setting.parameters(), setting.salt())) {
        Arrays.fill(output, (byte) 0);
        Engine engine = isArgon2(step) ? argon2id : digestOf(step);
        output = engine.derive(step, new Input(text, input.secret(), input.spareCores()));
        Arrays.fill(text, (byte) 0);
        text = Hex.encode(output);
      }
      return output;
    } finally {
      Arrays.fill(text, (byte) 0);
    }
  }

  private static boolean isArgon2(Setting step) {
    return step.scheme().equals(Argon2.ID.id());
  }

  private static SaltedDigest digestOf(Setting step) {
    return new SaltedDigest(DigestAlgorithm.valueOf(step.scheme().toUpperCase(Locale.ROOT)));
  }

  @Override
  public String kernel() {
    return argon2id.kernel();
  }

  @Override
  public boolean usesHeap() {
    return argon2id.usesHeap();
  }
}
