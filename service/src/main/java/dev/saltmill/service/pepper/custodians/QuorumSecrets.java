package dev.saltmill.service.pepper.custodians;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * What a quorum opens. Keys are in Base64.
 *
 * @param passwords the keystore's, newest first. The one before is kept in case a change stopped
 *     between writing this and writing the keystore.
 * @param keys each custodian's, so that one can be replaced without gathering all the others
 */
public record QuorumSecrets(List<String> passwords, Map<String, String> keys, String recoveryKey) {
  public static String random() {
    byte[] bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }

  @Override
  public String toString() {
    return "QuorumSecrets[hidden]";
  }
}
