package dev.saltmill.service.callers;

import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Knows callers by their keys' digests. A key has 256 random bits, so a fast digest protects it,
 * and looking one up takes no time that depends on how close a wrong key is.
 */
public record ApiKeyAuthenticator(Map<String, Caller> byDigest) implements Authenticator {
  public static String digest(String key) {
    return "sha256:" + DigestUtils.sha256Hex(key);
  }

  @Override
  public Optional<Caller> authenticate(String bearerToken) {
    return Optional.ofNullable(byDigest.get(digest(bearerToken)));
  }

  @Override
  public String toString() {
    return "ApiKeyAuthenticator[hidden]";
  }
}
