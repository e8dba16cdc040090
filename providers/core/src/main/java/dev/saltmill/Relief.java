package dev.saltmill;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.nativecore.Argon2Native;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.Argon2Ends;
import dev.saltmill.internal.schemes.Argon2Matrix;
import dev.saltmill.internal.stored.Hash;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.Base64;

/** The rules of server relief: the client's slow half, and the server's quick one. */
record Relief(Pricing pricing, Peppering peppering, Upgrader upgrader, Profile profile) {
  Challenge newChallenge() {
    return Challenge.of(profile.newLayers())
        .orElseThrow(
            () ->
                new SaltmillException(
                    Reason.INVALID_PROFILE,
                    "relief needs an Argon2 profile, such as relief; name one"));
  }

  Job<String> enrol(Proof proof, Challenge challenge) {
    Layers layers = challenge.layers(pricing.catalog());
    pricing.checked(layers);
    if (proof.length() != proofBytes(layers)) {
      throw new SaltmillException(
          Reason.INVALID_PROOF,
          "a %s proof for this challenge has %s bytes, not %s; check the client's mode"
              .formatted(challenge.mode(), proofBytes(layers), proof.length()));
    }
    return Job.light(
        () -> peppering.write("", new Hash(layers, digest(proof, layers)), peppering.forNew()));
  }

  Job<Verdict> verify(Proof proof, StoredHash stored) {
    var summary = Verdict.Summary.of(stored, pricing.catalog(), profile);
    if (stored.isLocked()) {
      // The same steps as for a real account, so that the time taken does not tell them apart.
      return Job.light(
          () -> {
            peppering.rehearse();
            byte[] digest = proof.lend(bytes -> Argon2Ends.JAVA.tag(bytes, 32));
            Arrays.fill(digest, (byte) 0);
            return Verdict.wrong(summary);
          });
    }
    stored.checkUnambiguous(profile);
    Layers layers = stored.layers();
    if (Challenge.of(layers).isEmpty()) {
      throw new SaltmillException(
          Reason.RELIEF_UNAVAILABLE,
          "relief needs a plain Argon2 hash, and this one is wrapped, keyed or of another scheme;"
              + " send the password");
    }
    peppering.admit(stored.content());
    return Job.light(
        () ->
            matches(proof, stored)
                ? new Verdict(true, upgrader.pepperIfDue(stored), !summary.meetsProfile(), summary)
                : Verdict.wrong(summary));
  }

  private boolean matches(Proof proof, StoredHash stored) {
    try (ClearDigest expected = peppering.open(stored.content())) {
      return expected.matchesAndWipes(digest(proof, stored.layers()))
          && proof.length() == proofBytes(stored.layers());
    }
  }

  Job<String> prove(Password password, Challenge challenge) {
    Layers layers = challenge.layers(pricing.catalog());
    pricing.limits().check(password);
    Engine engine = pricing.catalog().serve(challenge.scheme()).engine();
    Engine half =
        layers.relief()
            ? engine
            : new FinalBlock((Argon2) pricing.catalog().scheme(challenge.scheme()), engine);
    return new Job<>(
            pricing.checked(layers, password.length(), "the challenge"),
            spareCores ->
                password.lend(
                    bytes -> layers.base().digest(new Input(bytes, new byte[0], spareCores), half)))
        .map(
            proof -> {
              String text = Base64.getEncoder().encodeToString(proof);
              Arrays.fill(proof, (byte) 0);
              return text;
            });
  }

  private static int proofBytes(Layers layers) {
    return layers.relief() ? layers.outermost().outputBytes() : Argon2.BLOCK_BYTES;
  }

  private static byte[] digest(Proof proof, Layers layers) {
    return proof.lend(
        bytes ->
            layers.relief()
                ? layers.digestOfTag(bytes)
                : Argon2Ends.JAVA.tag(bytes, layers.digestBytes()));
  }

  /** Argon2 without its last step. */
  private record FinalBlock(Argon2 variant, Engine whole) implements Engine {
    @Override
    public byte[] derive(Setting setting, Input input) {
      return whole instanceof Argon2Native fast
          ? fast.finalBlock(setting, input)
          : Argon2Matrix.finalBlock(variant, setting, input);
    }

    @Override
    public String kernel() {
      return whole.kernel();
    }
  }
}
