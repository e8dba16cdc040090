package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A caller sends the old system's format and options with every row, old or new. */
class OwnHashesTest {
  private static final Map<String, String> NFKC = Map.of("normalization", "nfkc");
  private static final Map<String, String> FORM = Map.of("login_form", "true");

  /** Each of the options changes it. */
  private static final String AWKWARD = " it's a \ufb01sh";

  private static Saltmill offering(String profile) {
    return Saltmill.builder()
        .profile("default", CHEAP.profile().toString())
        .profile("other", profile)
        .build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "argon2id:m=64,t=1,p=1",
        "argon2i:m=64,t=1,p=1",
        "argon2d:m=64,t=1,p=1",
        "bcrypt:cost=4",
        "bcrypt:cost=4,nf=nfd",
        "scrypt:ln=4,r=1,p=1",
        "yescrypt:n=16,r=1",
        "pbkdf2-sha256:i=10",
        "sha512-crypt:rounds=1000",
        "sha256-crypt:rounds=1000",
        "md5-crypt:",
        "apr1:",
        "phpass:cost=7",
        "phpass-sha512:cost=7"
      })
  void nobodyIsLockedOutOfWhatAnyProfileMade(String profile) {
    Saltmill saltmill = offering(profile);
    String made = saltmill.withProfile("other").hash(AWKWARD);
    for (Saltmill view : List.of(saltmill, saltmill.withProfile("other"))) {
      for (String format : List.of("bcrypt", "passlib-scrypt", "hex-md5", "phpass")) {
        assertSafe(view, made, format, NFKC);
      }
      assertSafe(view, made, "phpass", FORM);
      assertSafe(view, made, "drupal7", Map.of("login_form", "true", "normalization", "nfkc"));
    }
  }

  private static void assertSafe(
      Saltmill view, String made, String format, Map<String, String> options) {
    StoredHash stored = view.read(made, format, options);
    Verification result = view.verify(AWKWARD, stored);
    assertThat(result.valid()).as("%s %s", format, options).isTrue();
    assertThat(view.verify(AWKWARD + "x", stored).valid()).isFalse();

    var successors = new ArrayList<String>();
    result.upgradedHash().ifPresent(successors::add);
    Saltmill wrapper = view.withProfile("default");
    for (Supplier<String> way :
        List.<Supplier<String>>of(
            () -> wrapper.planUpgrade(stored).job().run().hash(),
            () -> view.planPepper(stored).job().run().hash(),
            () -> view.planRemovePepper(stored).job().run().hash(),
            () -> view.planImport(stored).run())) {
      try {
        successors.add(way.get());
      } catch (SaltmillException e) {
        assertThat(e).hasMessageContaining("send no options if Saltmill made it");
      }
    }
    for (String successor : successors) {
      assertThat(view.verify(AWKWARD, successor).valid()).isTrue();
      assertThat(view.verify(AWKWARD, view.read(successor, format, options)).valid()).isTrue();
    }
  }

  @Test
  void anImportedLookAlikeSignsInTooAndOnlyThenGetsItsOptionsRecorded() {
    Saltmill saltmill = offering("bcrypt:cost=5");
    StoredHash stored = saltmill.read(BCRYPT, "bcrypt", NFKC);

    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> saltmill.planUpgrade(stored));
    for (String typed : List.of(PASSWORD, "\uff43orrect horse")) {
      assertThat(saltmill.verify(typed, stored).upgradedHash().orElseThrow()).contains("nf=nfkc");
    }
  }

  @Test
  void whatNoProfileWouldWriteIsUpgradedAsImported() {
    for (Saltmill saltmill : List.of(CHEAP, offering("bcrypt:cost=4,nf=nfkc"))) {
      assertThat(saltmill.planUpgrade(saltmill.read(BCRYPT, "bcrypt", NFKC)).changes()).isTrue();
    }
    Saltmill saltmill = offering("bcrypt:cost=4");
    StoredHash php = saltmill.read(BCRYPT.replace("$2b$", "$2y$"), "bcrypt", NFKC);
    assertThat(saltmill.planUpgrade(php).job().run().hash()).contains("nf=nfkc");
  }

  @Test
  void aMatchThatEscapingLeavesInDoubtReplacesNothing() {
    Saltmill saltmill = offering("phpass:cost=8");
    StoredHash stored = saltmill.read("$P$6saltsaltbD2A2wRFBYfUykVy5RwPY1", "phpass", FORM);

    for (String either : List.of("it's mine", "it\\'s mine")) {
      assertThat(saltmill.verify(either, stored))
          .isEqualTo(new Verification(true, Optional.empty()));
    }
  }

  @Test
  void bothReadingsArePricedWhereThePasswordMakesThemDiffer() {
    Saltmill saltmill = offering("bcrypt:cost=4");
    StoredHash stored = saltmill.read(BCRYPT, "bcrypt", NFKC);
    try (Password plain = Password.of(PASSWORD);
        Password awkward = Password.of(AWKWARD)) {
      assertThat(saltmill.planVerify(awkward, stored).demand().cost().work())
          .isEqualTo(2 * saltmill.planVerify(plain, stored).demand().cost().work());
    }
  }

  @Test
  void aShippedProfileCountsThoughTheDefaultNormalizes() {
    Saltmill saltmill = Mills.with(CHEAP.profile() + ",nf=nfkc");
    StoredHash stored =
        saltmill.read(saltmill.withProfile("owasp").hash(AWKWARD), "argon2id", NFKC);

    assertThat(saltmill.verify(AWKWARD, stored).valid()).isTrue();
    assertThat(stored.challenge()).isEmpty();
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> saltmill.planUpgrade(stored));
  }
}
