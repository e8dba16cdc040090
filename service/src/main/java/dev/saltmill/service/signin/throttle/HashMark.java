package dev.saltmill.service.signin.throttle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.StoredHash;
import java.nio.ByteBuffer;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sixteen bits of the hash that a caller holds. A lock ends when they change, since that may be the
 * only sign of a new password that such a caller gives.
 *
 * @param ofSalt what a lock records. Wrapping, respelling and peppering change the string but not
 *     its innermost salt, so they end no lock.
 * @param ofText what a lock may have recorded in release 0.1.0
 */
record HashMark(int ofSalt, int ofText) {
  /** For a stored credential, whose lock ends when its password is set. */
  static final HashMark UNUSED = new HashMark(0, 0);

  /** For an account with no password yet. Its first hash ends its lock. */
  static final HashMark NO_HASH = new HashMark(-1, -1);

  static HashMark of(@Nullable String text, StoredHash stored) {
    return text == null || stored.isLocked()
        ? NO_HASH
        : new HashMark(bitsOf(stored.salt()), bitsOf(text.getBytes(UTF_8)));
  }

  private static int bitsOf(byte[] bytes) {
    return 1 + ByteBuffer.wrap(DigestUtils.sha256(bytes)).getChar();
  }

  boolean isNewSince(int recorded) {
    return recorded != 0 && ofSalt > 0 && recorded != ofSalt && recorded != ofText;
  }
}
