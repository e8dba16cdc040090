package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/** Made-up accounts with weak hashes, and the check that they can sign in. */
final class Users {
  private Users() {}

  static String password(int id) {
    return "p\u00e4ssword-" + id;
  }

  /** As Django's MD5PasswordHasher stores it. */
  static String legacyHash(String password) {
    return "md5$NaCl$" + DigestUtils.md5Hex("NaCl" + password);
  }

  /** Asserts that each password signs in against its hash. */
  static void assertSignIn(Api api, Map<String, String> hashByPassword) {
    assertThat(hashByPassword).isNotEmpty();
    hashByPassword.entrySet().parallelStream()
        .forEach(
            user ->
                assertThat(
                        api.post(
                                "/v1/verify",
                                "password",
                                user.getKey(),
                                "hash",
                                user.getValue(),
                                "upgrade",
                                false)
                            .valid())
                    .as(user.getKey())
                    .isTrue());
  }
}
