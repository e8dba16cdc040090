package dev.saltmill.service.signin.throttle;

import dev.saltmill.StoredHash;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.common.Refusal;
import java.util.Arrays;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Who is trying to sign in to what.
 *
 * @param caller whose share of the database it uses
 * @param accountExists only decides whether its failures may be forgotten
 */
public record Attempt(String caller, Key key, boolean accountExists, HashMark hashMark) {
  public static final int MAX_SOURCE_CHARS = 256;

  /** An attempt on a hash that the caller holds; a null hash means no such account. */
  public static Attempt onHash(
      Caller caller,
      @Nullable String subject,
      @Nullable String source,
      @Nullable String hash,
      StoredHash stored) {
    var key =
        new Key(
            subject == null ? "" : digest(caller.subject(subject), caller.mayTouchStored()),
            sourceOf(caller.tenant(), source));
    return new Attempt(caller.name(), key, hash != null, HashMark.of(hash, stored));
  }

  public static Attempt onCredential(
      Caller caller, Subject subject, @Nullable String source, boolean exists) {
    return new Attempt(
        caller.name(),
        new Key(digest(subject, true), sourceOf(subject.tenant(), source)),
        exists,
        HashMark.UNUSED);
  }

  static String digest(Subject subject, boolean mayTouchStored) {
    return digest((mayTouchStored ? "stored:" : "held:") + subject.id());
  }

  public boolean namesSubject() {
    return !key.subject().isEmpty();
  }

  public boolean isAnonymous() {
    return key.subject().isEmpty() && key.source().isEmpty();
  }

  private static String digest(String text) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(Arrays.copyOf(DigestUtils.sha256(text), 18));
  }

  private static String sourceOf(String tenant, @Nullable String source) {
    if (source == null || source.isEmpty()) {
      return "";
    }
    if (source.length() > MAX_SOURCE_CHARS) {
      throw Refusal.badRequest(
          "a source may have "
              + MAX_SOURCE_CHARS
              + " characters; send the address or device id alone");
    }
    return digest(tenant + "/" + Sources.subscriber(source));
  }
}
