package dev.saltmill;

import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.Peppers.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.pepper.Pepper;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HMAC fills a short key up with NULs, so PBKDF2 and scrypt cannot see those at its end. */
class AddedNulsTest {
  private static final Saltmill WITH_PBKDF2 = offering("pbkdf2-sha256:i=10");

  private static Saltmill offering(String profile) {
    return Peppers.builder(ONE, Pepper.Mode.MIGRATING).profile("other", profile).build();
  }

  private static List<String> barePepperedAndWrapped(Saltmill saltmill, String hash) {
    return List.of(
        hash, saltmill.planImport(saltmill.read(hash)).run(), saltmill.upgrade(hash).hash());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pbkdf2-sha1:i=10",
        "pbkdf2-sha256:i=10",
        "pbkdf2-sha256:i=10,nf=nfkc",
        "pbkdf2-sha512:i=10",
        "scrypt:ln=4,r=1,p=1",
        "yescrypt:flags=0,n=16,r=1",
        "yescrypt:flags=1,n=16,r=1",
        "yescrypt:n=16,r=1"
      })
  void ourOwnHashesRefuseThem(String profile) {
    Saltmill saltmill = offering(profile);
    for (String password : List.of("", PASSWORD, "x".repeat(63), "x".repeat(64), "x".repeat(127))) {
      String bare = saltmill.withProfile("other").withoutPepper().hash(password);
      for (String hash : barePepperedAndWrapped(saltmill, bare)) {
        assertThat(saltmill.verify(password, hash).valid()).isTrue();
        assertThat(saltmill.verify(password + "\0", hash).valid()).isFalse();
        assertThat(saltmill.verify(password + "\0\0\0", hash).valid()).isFalse();
      }
    }
  }

  @Test
  void soDoesTheShippedProfile() {
    assertThat(CHEAP.verify(PASSWORD + "\0", CHEAP.withProfile("fips").hash(PASSWORD)).valid())
        .isFalse();
  }

  /** The hashes are from OpenSSL. */
  @Test
  void anImportedPasswordKeepsItsNuls() {
    Map.of(
            "$pbkdf2-sha256$1000$yMnKy8zNzs/Q0dLT1NXW1w$bLX0QRjc17peMxu1Y9i38pYUN8yaj/8EtUydJ/hW5aE",
            "ends in\0",
            "pbkdf2:sha256:10$saltsaltsaltsalt$66fae1ae6a02fa043cf41184dc7a7460afa30db126d4b682409cfd89308f3c12",
            "ends in\0",
            "$pbkdf2-sha256$i=10$yMnKy8zNzs/Q0dLT1NXW1w$VBiK0y1gq49KDraK1bNLmu4JVxczFO8ocWQIfGmVU44",
            "in\0side",
            "$pbkdf2-sha256$i=10$yMnKy8zNzs/Q0dLT1NXW1w$R1jLi6ChSGwZQMFBc7qPbWi8tfC4TACCymJyvOc/9ig",
            "x".repeat(64) + "\0")
        .forEach(
            (hash, password) ->
                assertThat(barePepperedAndWrapped(WITH_PBKDF2, hash))
                    .allMatch(stored -> WITH_PBKDF2.verify(password, stored).valid()));
  }
}
