package dev.saltmill;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Fields;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.DigestLength;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A target for new and upgraded hashes, written as {@code argon2id:m=65536,t=3,p=1}.
 *
 * <p>Three fields may follow the scheme's parameters. {@code nf=nfc} (or nfd, nfkc, nfkd)
 * normalizes new passwords. {@code replace=argon2id} lets a profile of another scheme replace
 * Argon2id hashes at sign-in, which it otherwise never does. {@code relief=tag} makes Argon2id
 * hashes that a stock library can sign in to by proof.
 */
public final class Profile {
  /** The name of the profile that is used when none is named. */
  public static final String DEFAULT = "default";

  /** The name of the profile for {@link ReliefMode#TAG}. Unless set, it has the default's cost. */
  public static final String RELIEF = "relief";

  private static final String WITH_RELIEF = ",relief=tag";

  static final Map<String, String> SHIPPED =
      Map.of(
          DEFAULT,
          "argon2id:m=65536,t=3,p=1",
          "owasp",
          "argon2id:m=19456,t=2,p=1",
          "fips",
          "pbkdf2-sha256:i=600000");

  private static final Pattern SHAPE = Pattern.compile("([a-z0-9-]{1,32})(?::(.*))?");
  private static final SecureRandom RANDOM = new SecureRandom();

  /** RFC 9106 finds 128 bits enough for both salt and tag. */
  private static final int ENOUGH_BYTES = 16;

  private static final int PHC_MAX_LANES = 255;

  private final String spec;
  private final Scheme scheme;
  private final Setting sample;
  private final NormalForm normalForm;
  private final boolean replacesArgon2id;
  private final boolean relief;

  /** Reads a profile, or refuses it with a clause that says why. */
  private Profile(String spec, Catalog catalog) {
    Matcher parts = Syntax.match(SHAPE, spec, "scheme:name=value,...");
    var fields = new Fields(requireNonNullElse(parts.group(2), ""));
    Optional<String> replace = fields.take("replace");
    if (!replace.orElse(Argon2.ID.id()).equals(Argon2.ID.id())) {
      throw SaltmillException.malformed("replace can only be argon2id");
    }
    this.spec = spec;
    this.scheme = catalog.scheme(parts.group(1));
    this.normalForm = fields.take("nf").map(NormalForm::named).orElse(NormalForm.NONE);
    Optional<String> mode = fields.take("relief");
    if (mode.isPresent() && (scheme != Argon2.ID || !mode.get().equals(ReliefMode.TAG.id()))) {
      throw SaltmillException.malformed("relief can only be tag, and needs argon2id");
    }
    this.relief = mode.isPresent();
    this.replacesArgon2id = scheme == Argon2.ID || replace.isPresent();
    this.sample = newSetting(fields.parameters()).validFor(scheme);
    DigestLength.check(sample.outputBytes());
    if (scheme instanceof Argon2) {
      checkStandard(sample.parameters());
    }
  }

  /** Other systems' hashes are read beyond these bounds, but none is made there. */
  private static void checkStandard(Parameters argon2) {
    if (argon2.get("v") != Argon2.VERSION_13 || argon2.get("p") > PHC_MAX_LANES) {
      throw SaltmillException.malformed(
          "a new Argon2 hash needs v=19 (RFC 9106) and p of at most 255 (the PHC string format)");
    }
  }

  /** Reads a profile, or refuses it in a sentence that calls it {@code what}. */
  static Profile read(String what, String spec, Catalog catalog) {
    try {
      return new Profile(spec, catalog);
    } catch (SaltmillException e) {
      throw unusable(what, spec, e);
    }
  }

  static SaltmillException unusable(String what, String spec, SaltmillException cause) {
    return new SaltmillException(
        Reason.INVALID_PROFILE,
        "%s (%s) is unusable: %s".formatted(what, spec, cause.getMessage()));
  }

  /** The id of its scheme. */
  public String scheme() {
    return scheme.id();
  }

  /** A setting with a fresh salt. */
  Setting newSetting() {
    return newSetting(sample.parameters());
  }

  private Setting newSetting(Parameters parameters) {
    return new Setting(scheme.id(), parameters, scheme.newSalt(RANDOM), scheme.outputBytes());
  }

  /** The relief profile as it was configured, if it was, or else with this profile's cost. */
  String reliefSpec(@Nullable String configured) {
    if (configured != null) {
      return configured.contains(WITH_RELIEF) ? configured : configured + WITH_RELIEF;
    }
    // libsodium has one lane.
    String cost =
        scheme == Argon2.ID
            ? "argon2id:m=%s,t=%s,p=1"
                .formatted(sample.parameters().get("m"), sample.parameters().get("t"))
            : SHIPPED.get(DEFAULT);
    return cost + (normalForm == NormalForm.NONE ? "" : ",nf=" + normalForm.id()) + WITH_RELIEF;
  }

  /** The relief mode that its hashes can use, if any. */
  public Optional<ReliefMode> reliefMode() {
    return scheme instanceof Argon2
        ? Optional.of(relief ? ReliefMode.TAG : ReliefMode.FINAL_BLOCK)
        : Optional.empty();
  }

  /**
   * Refuses a profile that is for research only.
   *
   * @throws SaltmillException if it may be used only where a call names it
   */
  public void checkFitForDefault() {
    if (scheme.standing() == Standing.RESEARCH) {
      throw new SaltmillException(
          Reason.INVALID_PROFILE,
          "the research scheme "
              + scheme.id()
              + " cannot be a default; give its profile another name, and name that in each call");
    }
  }

  boolean hasRelief() {
    return relief;
  }

  /** The layers of a new hash, with a fresh salt. */
  Layers newLayers() {
    return new Layers(new Base(newSetting(), null, normalForm), relief, List.of());
  }

  /**
   * The layers that replace old ones at sign-in. They keep what the account relies on: its normal
   * form, its relief, and its secret unless a pepper takes that one's place.
   */
  Layers successorOf(Layers old, boolean peppered) {
    Base was = old.base();
    Setting setting =
        peppered ? newSetting() : newSetting().withKeyId(was.setting().keyId()).validFor(scheme);
    var base =
        new Base(
            setting,
            null,
            was.effectiveForm() == NormalForm.NONE ? normalForm : was.effectiveForm());
    return new Layers(
        base, (relief || old.relief()) && scheme == Argon2.ID && !base.isKeyed(), List.of());
  }

  NormalForm normalForm() {
    return normalForm;
  }

  /** Whether it is as it ships, so that its cost has never been another. */
  boolean isShipped() {
    return SHIPPED.containsValue(spec);
  }

  /** Whether its new hashes have this scheme and these lengths. */
  boolean makesKindOf(Setting setting) {
    return setting.scheme().equals(scheme.id())
        && setting.salt().length == sample.salt().length
        && setting.outputBytes() == sample.outputBytes();
  }

  /** Whether they have this cost too. */
  boolean makes(Setting setting) {
    return makesKindOf(setting) && setting.parameters().asMap().equals(sample.parameters().asMap());
  }

  boolean mayReplace(Layers layers) {
    return replacesArgon2id
        || layers.settings().stream().noneMatch(layer -> layer.scheme().equals(Argon2.ID.id()));
  }

  boolean isMetBy(Layers layers) {
    Setting outer = layers.outermost();
    if (!outer.scheme().equals(scheme.id())
        || outer.salt().length < Math.min(ENOUGH_BYTES, sample.salt().length)
        || outer.outputBytes() < Math.min(ENOUGH_BYTES, sample.outputBytes())) {
      return false;
    }
    Parameters has = outer.parameters();
    Parameters wanted = sample.parameters();
    if (scheme instanceof Argon2) {
      return has.get("m") >= wanted.get("m") && blocksFilled(has) >= blocksFilled(wanted);
    }
    return wanted.asMap().entrySet().stream().allMatch(p -> has.get(p.getKey()) >= p.getValue());
  }

  private static double blocksFilled(Parameters argon2) {
    return (double) argon2.get("m") * (double) argon2.get("t");
  }

  /** The profile as it was written. */
  @Override
  public String toString() {
    return spec;
  }
}
