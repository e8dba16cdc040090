package dev.saltmill.scheme;

import dev.saltmill.error.SaltmillException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;

/**
 * The definition of a password-hashing function: what it accepts, what it costs and what it must
 * compute. An {@link Engine} does the computing, and several providers may have one for a scheme.
 */
public interface Scheme {

  /**
   * Up to 32 lower-case letters, digits and hyphens, as in a PHC string. Stored hashes hold it, so
   * it must never change.
   */
  String id();

  /** Decides whether it is on by default, and whether it may be a default profile. */
  Standing standing();

  /**
   * The parameters, in the order that they are written, which must never change. A name is like an
   * {@link #id} but starts with a letter. Saltmill itself uses {@code l}, {@code s}, {@code ad},
   * {@code keyid}, {@code via}, {@code nf}, {@code relief} and {@code replace}.
   */
  List<Parameter> parameters();

  /**
   * Checks what the ranges of {@link #parameters} cannot say, such as the salt's length.
   *
   * @throws SaltmillException if the setting is outside the scheme's definition
   */
  default void check(Setting setting) {}

  /** Whether it is offered for key derivation too. */
  default boolean derivesKeys() {
    return true;
  }

  /** As {@link #check}, for {@link Engine#deriveKey}. */
  default void checkForKey(Setting setting) {
    check(setting);
  }

  /** A weakness that is shown beside its standing. */
  default Optional<String> caution() {
    return Optional.empty();
  }

  /** The cost of a valid setting, for a password of the given length. */
  Cost price(Setting setting, int passwordBytes);

  /** A cheap case that an engine must get right before it may serve. */
  KnownAnswer knownAnswer();

  /** Whether the scheme takes a secret and associated data. */
  default boolean isKeyed() {
    return false;
  }

  /** Whether a password of this length has the same hash as longer ones that start with it. */
  default boolean truncates(int passwordBytes) {
    return false;
  }

  /**
   * Whether a password of this length is filled up with NULs, as a short HMAC key is, so that NULs
   * at its end make no difference.
   */
  default boolean padsWithNuls(Setting setting, int passwordBytes) {
    return false;
  }

  /** The output length of a new hash. */
  default int outputBytes() {
    return 32;
  }

  /** The salt of a new hash. */
  default byte[] newSalt(SecureRandom random) {
    byte[] salt = new byte[16];
    random.nextBytes(salt);
    return salt;
  }
}
