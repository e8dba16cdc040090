package dev.saltmill.internal.stored;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Setting;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** A base and the wraps around it, innermost first: all of a stored hash but its digest. */
public record Layers(Base base, List<Setting> wraps) {
  public static final int MAX_WRAPS = 3;

  private static final Set<String> WRAPPERS =
      Set.of(Argon2.ID.id(), Pbkdf2.SHA256.id(), Pbkdf2.SHA512.id(), Pbkdf2.SHA1.id());
  private static final byte[] WRAP_LABEL = "saltmill/v1/wrap".getBytes(US_ASCII);

  public Layers {
    wraps = List.copyOf(wraps);
  }

  public static Layers of(Base base) {
    return new Layers(base, List.of());
  }

  public static boolean canWrap(String scheme) {
    return WRAPPERS.contains(scheme);
  }

  public Layers wrappedIn(Setting wrap) {
    return new Layers(base, Stream.concat(wraps.stream(), Stream.of(wrap)).toList());
  }

  public List<Setting> settings() {
    return Stream.concat(Stream.of(base.setting()), wraps.stream()).toList();
  }

  public Setting outermost() {
    return wraps.isEmpty() ? base.setting() : wraps.get(wraps.size() - 1);
  }

  /** Runs a password through every layer. */
  public byte[] digest(byte[] password, Catalog catalog, Executor spareCores) {
    byte[] digest =
        base.digest(password, catalog.serve(base.setting().scheme()).engine(), spareCores);
    Layers inner = of(base);
    for (Setting wrap : wraps) {
      byte[] innerDigest = digest;
      try {
        digest = inner.wrap(innerDigest, wrap, catalog, spareCores);
      } finally {
        Arrays.fill(innerDigest, (byte) 0);
      }
      inner = inner.wrappedIn(wrap);
    }
    return digest;
  }

  /**
   * The digest of one more wrap around these layers. Its input is a labelled hash and not the old
   * digest itself, so that a leaked old digest is no password even if the inner layers are cut off.
   */
  public byte[] wrap(byte[] digest, Setting wrap, Catalog catalog, Executor spareCores) {
    MessageDigest sha512 = DigestAlgorithm.SHA512.create();
    update(sha512, WRAP_LABEL);
    LayeredSyntax.spell(this).forEach(layer -> update(sha512, layer.getBytes(US_ASCII)));
    update(sha512, digest);
    byte[] input = sha512.digest();
    try {
      return catalog
          .serve(wrap.scheme())
          .engine()
          .derive(wrap, new Input(input, new byte[0], spareCores));
    } finally {
      Arrays.fill(input, (byte) 0);
    }
  }

  private static void update(MessageDigest digest, byte[] field) {
    digest.update(ByteBuffer.allocate(4).putInt(field.length).array());
    digest.update(field);
  }
}
