package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.Test;

class RehashTest {
  private static String replacement(Saltmill saltmill, String password, String hash) {
    return saltmill.verify(password, hash).upgradedHash().orElseThrow();
  }

  private static String bcrypt(String password) {
    return OpenBSDBCrypt.generate(password.toCharArray(), new byte[16], 4);
  }

  @Test
  void aWeakForeignOrWrappedHashBecomesOneFreshBase() {
    String weak = Mills.with("argon2id:m=64,t=1,p=1").hash(PASSWORD);
    for (String hash : List.of(weak, BCRYPT, CHEAP.upgrade(BCRYPT).hash())) {
      String fresh = replacement(CHEAP, PASSWORD, hash);

      assertThat(fresh).startsWith("$argon2id$v=19$m=256,t=2,p=1$");
      assertThat(CHEAP.verify(PASSWORD, fresh)).isEqualTo(new Verification(true, Optional.empty()));
    }
  }

  @Test
  void aWrongPasswordOrAStrongerHashChangesNothing() {
    assertThat(CHEAP.verify("wrong", BCRYPT)).isEqualTo(new Verification(false, Optional.empty()));
    assertThat(
            CHEAP
                .verify(PASSWORD, Mills.with("argon2id:m=1024,t=2,p=1").hash(PASSWORD))
                .upgradedHash())
        .isEmpty();
  }

  @Test
  void aPbkdf2ProfileReplacesArgon2idOnlyWhenAsked() {
    Saltmill fips = Mills.with("pbkdf2-sha256:i=10");
    String argon2id = CHEAP.hash(PASSWORD);

    assertThat(fips.verify(PASSWORD, argon2id)).isEqualTo(new Verification(true, Optional.empty()));
    assertThat(fips.verify(PASSWORD, fips.upgrade(argon2id).hash()).upgradedHash()).isEmpty();
    assertThat(replacement(fips, PASSWORD, BCRYPT)).startsWith("$pbkdf2-sha256$i=10$");
    assertThat(replacement(Mills.with("pbkdf2-sha256:i=10,replace=argon2id"), PASSWORD, argon2id))
        .startsWith("$pbkdf2-sha256$i=10$");
  }

  @Test
  void aPasswordThatBcryptCutIsWrappedSoThatTheRealOneStillWorks() {
    String real = "x".repeat(72) + "real";

    String wrapped = replacement(CHEAP, "x".repeat(72), bcrypt(real));

    assertThat(Mills.schemesOf(wrapped)).containsExactly("bcrypt", "argon2id");
    assertThat(CHEAP.verify(real, wrapped)).isEqualTo(new Verification(true, Optional.empty()));
    assertThat(Mills.schemesOf(replacement(CHEAP, "x".repeat(71), bcrypt("x".repeat(71)))))
        .containsExactly("argon2id");
  }

  @Test
  void aMatchWithANulIsWrappedSoThatTheRealPasswordStillWorks() {
    // bcrypt repeats the password and its NUL, and HMAC pads with NULs: both match a second string.
    String viaBcrypt = replacement(CHEAP, PASSWORD + "\0" + PASSWORD, BCRYPT);
    String viaHmac =
        replacement(CHEAP, PASSWORD + "\0", Mills.with("pbkdf2-sha256:i=10").hash(PASSWORD));

    assertThat(CHEAP.verify(PASSWORD, viaBcrypt).valid()).isTrue();
    assertThat(CHEAP.verify(PASSWORD, viaHmac).valid()).isTrue();
  }

  @Test
  void theNormalFormSurvivesARehash() {
    String weak = Mills.with("argon2id:m=64,t=1,p=1,nf=nfkc").hash("\ufb01sh");

    assertThat(CHEAP.verify("\ufb01sh", replacement(CHEAP, "fish", weak)).valid()).isTrue();
  }

  @Test
  void aPasswordThatTheProfileCannotTakeStillSignsIn() {
    String password = "x".repeat(80);
    String hash = Mills.with("pbkdf2-sha256:i=10").hash(password);

    assertThat(Mills.with("bcrypt:cost=4").verify(password, hash))
        .isEqualTo(new Verification(true, Optional.empty()));
  }
}
