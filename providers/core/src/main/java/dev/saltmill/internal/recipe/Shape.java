package dev.saltmill.internal.recipe;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What is known of a value before any password is.
 *
 * @param form the strongest normal form that every use of the password in it has gone through
 */
record Shape(Kind kind, Set<Trait> traits, Form form) {
  /** A step that keeps $x unhashed can grow, so each of its rounds must be rehearsed. */
  static final int MAX_UNHASHED_ROUNDS = 16;

  enum Kind {
    HEX,
    BASE64,
    TEXT,
    BYTES
  }

  enum Trait {
    DEPENDS_ON_PASSWORD,
    /** A one-way function has a part in it, so a rehearsal gives only its length. */
    HASHED,
    SHOWS_PASSWORD,
    SHOWS_SECRET,
    SHOWS_LAST,
    VARIES_IN_LENGTH
  }

  /** Weakest first. */
  enum Form {
    NONE,
    NFC,
    NFKC
  }

  private static final Shape CONSTANT = new Shape(Kind.TEXT, Set.of(), Form.NFKC);
  private static final Shape PASSWORD =
      new Shape(Kind.TEXT, Set.of(Trait.DEPENDS_ON_PASSWORD, Trait.SHOWS_PASSWORD), Form.NONE);

  /** Also refuses a function that cannot take what it is given. */
  static Shape of(Expr expr) {
    return of(expr, CONSTANT);
  }

  private static Shape of(Expr expr, Shape last) {
    if (expr instanceof Expr.Variable variable) {
      return switch (variable) {
        case PASSWORD -> PASSWORD;
        case SECRET -> CONSTANT.with(Trait.SHOWS_SECRET, true);
        case LAST -> last;
        case SALT, SALT2 -> CONSTANT;
      };
    }
    if (expr instanceof Expr.Joined joined) {
      return ofAll(joined.parts(), last);
    }
    if (expr instanceof Expr.Converted call) {
      return of(call.argument(), last).after(call);
    }
    if (expr instanceof Expr.Hashed call) {
      Shape input = ofAll(call.arguments(), last);
      return new Shape(call.raw() ? Kind.BYTES : Kind.HEX, Set.of(Trait.HASHED), input.form)
          .with(Trait.DEPENDS_ON_PASSWORD, input.has(Trait.DEPENDS_ON_PASSWORD));
    }
    return expr instanceof Expr.Repeated repeat ? ofRepeat(repeat) : CONSTANT;
  }

  private static Shape ofAll(List<Expr> parts, Shape last) {
    return parts.stream().map(part -> of(part, last)).reduce(Shape::then).orElseThrow();
  }

  private static Shape ofRepeat(Expr.Repeated repeat) {
    Shape shape = of(repeat.first());
    for (int round = 0; round < Math.min(repeat.times(), MAX_UNHASHED_ROUNDS); round++) {
      shape = of(repeat.step(), shape.with(Trait.SHOWS_LAST, true));
    }
    if (shape.has(Trait.SHOWS_LAST) && repeat.times() > MAX_UNHASHED_ROUNDS) {
      throw Expr.mistake(repeat.at(), "a step that is repeated over 16 times must hash $x");
    }
    return shape.with(Trait.SHOWS_LAST, false);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  private Shape with(Trait trait, boolean present) {
    Set<Trait> changed = EnumSet.noneOf(Trait.class);
    changed.addAll(traits);
    if (present) {
      changed.add(trait);
    } else {
      changed.remove(trait);
    }
    return new Shape(kind, changed, form);
  }

  private Shape as(Kind other) {
    return new Shape(other, traits, form);
  }

  private Shape then(Shape next) {
    Set<Trait> both = EnumSet.noneOf(Trait.class);
    both.addAll(traits);
    both.addAll(next.traits);
    Kind joined = kind == Kind.HEX && next.kind == Kind.HEX ? Kind.HEX : Kind.TEXT;
    return new Shape(
        kind == Kind.BYTES || next.kind == Kind.BYTES ? Kind.BYTES : joined,
        both,
        Collections.min(List.of(form, next.form)));
  }

  private Shape after(Expr.Converted call) {
    boolean encoded = kind == Kind.HEX || kind == Kind.BASE64;
    return switch (call.conversion()) {
      case HEX -> as(Kind.HEX);
      case BASE64 -> as(Kind.BASE64);
      case UNHEX -> decoded(call, kind == Kind.HEX);
      case UNBASE64 -> decoded(call, encoded);
      case UPPER, LOWER -> kind == Kind.BASE64 ? as(Kind.TEXT) : this;
      case TRIM, HTML ->
          !encoded && has(Trait.DEPENDS_ON_PASSWORD) ? with(Trait.VARIES_IN_LENGTH, true) : this;
      case NFC -> text(call).normalized(Form.NFC);
      case NFKC -> text(call).normalized(Form.NFKC);
      case LATIN1, UTF16LE -> text(call).as(Kind.BYTES);
      case SYMFONY -> as(Kind.BYTES).with(Trait.VARIES_IN_LENGTH, true);
    };
  }

  /** A decoder drops what it cannot read, so that many passwords would give one value. */
  private Shape decoded(Expr.Converted call, boolean readable) {
    if (has(Trait.DEPENDS_ON_PASSWORD) && !readable) {
      throw Expr.mistake(
          call.at(),
          call.conversion().id() + " takes a salt, the secret, or a digest in that encoding");
    }
    return as(Kind.BYTES);
  }

  private Shape text(Expr.Converted call) {
    if (kind == Kind.BYTES) {
      throw Expr.mistake(call.at(), call.conversion().id() + " takes text, and is given bytes");
    }
    return this;
  }

  private Shape normalized(Form applied) {
    return kind == Kind.TEXT && has(Trait.SHOWS_PASSWORD)
        ? new Shape(kind, traits, Collections.max(List.of(form, applied)))
        : this;
  }
}
