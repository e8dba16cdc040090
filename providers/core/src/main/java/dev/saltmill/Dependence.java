package dev.saltmill;

import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Envelope;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import dev.saltmill.scheme.Standing;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** A reason why a stored hash would stop working if Saltmill were taken away. */
public enum Dependence {
  /** An upgrade wrapped it. */
  WRAPPED,
  /** Its digest is encrypted with a pepper key. */
  PEPPERED,
  /** It has the one-way step of {@link ReliefMode#TAG}. */
  RELIEF,
  /** It records a Unicode normal form, which a sign-in keeps. */
  NORMAL_FORM,
  /** It records a recipe or an old system's dialect, and is not wrapped. */
  RECIPE,
  /** It is Argon2 with a secret key or associated data. */
  ARGON2_INPUTS,
  /** Its scheme has the standing {@link Standing#RESEARCH}. */
  RESEARCH_SCHEME,
  /** Its scheme is a common one, but the string is in a form that Saltmill chose for it. */
  OWN_FORMAT,
  /** One of the {@link StoredHash#PREFIXES} routes it to Saltmill. */
  PREFIX,
  /** It is a bare Argon2id hash that is not in the framework's {@link Spelling}. */
  SPELLING,
  /** It is in a format that the framework of a {@link Spelling} is not known to read. */
  OTHER_FORMAT;

  /** Its name in reports, such as {@code normal_form}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * The reasons that hold whatever the framework is; none for a lock marker, or for a string that
   * is as another system wrote it. {@link Spelling#dependences} also knows what a framework reads.
   * It needs no hashing and no pepper key.
   */
  public static Set<Dependence> of(Saltmill saltmill, StoredHash stored) {
    Set<Dependence> all = EnumSet.noneOf(Dependence.class);
    if (stored.isLocked()) {
      return all;
    }
    for (Dependence reason : values()) {
      if (reason.isIn(saltmill, stored)) {
        all.add(reason);
      }
    }
    if (all.isEmpty() && (stored.found().isLayered() || stored.format().equals("phc"))) {
      all.add(OWN_FORMAT);
    }
    if (!Envelope.open(stored.text()).prefix().isEmpty()) {
      all.add(PREFIX);
    }
    return all;
  }

  private boolean isIn(Saltmill saltmill, StoredHash stored) {
    Layers layers = stored.layers();
    Base base = layers.base();
    // What only a format option says is the old system's own doing.
    boolean recorded = stored.found().isLayered();
    return switch (this) {
      case WRAPPED -> !layers.wraps().isEmpty();
      case PEPPERED -> stored.pepperKey().isPresent();
      case RELIEF -> layers.relief();
      case NORMAL_FORM -> recorded && base.effectiveForm() != NormalForm.NONE;
      case RECIPE -> recorded && base.dialect() != null && layers.wraps().isEmpty();
      case ARGON2_INPUTS -> base.isKeyed() || base.setting().associatedData().length > 0;
      case RESEARCH_SCHEME ->
          saltmill.inspect(stored).layers().get(0).standing() == Standing.RESEARCH;
      case OWN_FORMAT, PREFIX, SPELLING, OTHER_FORMAT -> false;
    };
  }
}
