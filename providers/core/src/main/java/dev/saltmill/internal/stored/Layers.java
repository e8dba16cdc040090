package dev.saltmill.internal.stored;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A base and what is around it, innermost first: all of a stored hash but its digest and pepper.
 *
 * @param relief whether the one-way step of a {@code tag} hash follows the base, in place of wraps
 */
public record Layers(Base base, boolean relief, List<Setting> wraps) {
  public static final int MAX_WRAPS = 3;

  private static final int RELIEF_DIGEST_BYTES = 32;
  private static final Set<String> WRAPPERS =
      Set.of(Argon2.ID.id(), Pbkdf2.SHA256.id(), Pbkdf2.SHA512.id(), Pbkdf2.SHA1.id());

  public Layers {
    wraps = List.copyOf(wraps);
    if (relief
        && (!wraps.isEmpty()
            || !base.setting().scheme().equals(Argon2.ID.id())
            || !base.isForClients())) {
      throw SaltmillException.malformed(
          "relief follows only a plain Argon2id base, and is never wrapped");
    }
  }

  public static Layers of(Base base) {
    return new Layers(base, false, List.of());
  }

  public static boolean canWrap(String scheme) {
    return WRAPPERS.contains(scheme);
  }

  /** The same layers, with the base's recipe changed if it has one. */
  public Layers withRecipe(UnaryOperator<BoundRecipe> change) {
    return base.recipe()
        .map(old -> new Base(base.setting(), change.apply(old), base.normalForm()))
        .map(changed -> new Layers(changed, relief, wraps))
        .orElse(this);
  }

  public Layers wrappedIn(Setting wrap) {
    return new Layers(base, relief, Stream.concat(wraps.stream(), Stream.of(wrap)).toList());
  }

  public List<Setting> settings() {
    return Stream.concat(Stream.of(base.setting()), wraps.stream()).toList();
  }

  public Setting outermost() {
    return wraps.isEmpty() ? base.setting() : wraps.get(wraps.size() - 1);
  }

  public int digestBytes() {
    if (relief) {
      return RELIEF_DIGEST_BYTES;
    }
    Dialect dialect = base.dialect();
    int outputBytes = outermost().outputBytes();
    return dialect == null || !wraps.isEmpty()
        ? outputBytes
        : dialect.finish(new byte[outputBytes]).length;
  }

  /** Runs a password through every layer. */
  public byte[] digest(Input input, Catalog catalog) {
    byte[] digest = base.digest(input, catalog);
    if (relief) {
      return andWipe(digest, this::digestOfTag);
    }
    for (int i = 0; i < wraps.size(); i++) {
      var inner = new Layers(base, false, wraps.subList(0, i));
      Setting wrap = wraps.get(i);
      digest = andWipe(digest, old -> inner.wrap(old, wrap, catalog, input.spareCores()));
    }
    return digest;
  }

  /** The one-way step after the base's tag, which keeps the stored digest from being a proof. */
  public byte[] digestOfTag(byte[] tag) {
    return andWipe(
        Framing.hash("saltmill/v1/relief", LayeredSyntax.spell(of(base)), tag),
        full -> Arrays.copyOf(full, RELIEF_DIGEST_BYTES));
  }

  /**
   * The digest of one more wrap around these layers. Its input is a labelled hash and not the old
   * digest itself, so that a leaked old digest is no password even if the inner layers are cut off.
   */
  public byte[] wrap(byte[] digest, Setting wrap, Catalog catalog, Executor spareCores) {
    Engine engine = catalog.serve(wrap.scheme()).engine();
    return andWipe(
        Framing.hash("saltmill/v1/wrap", LayeredSyntax.spell(this), digest),
        input -> engine.derive(wrap, new Input(input, new byte[0], spareCores)));
  }

  private static byte[] andWipe(byte[] secret, UnaryOperator<byte[]> step) {
    try {
      return step.apply(secret);
    } finally {
      Arrays.fill(secret, (byte) 0);
    }
  }
}
