package dev.saltmill.service.pepper.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.pepper.keystore.LoginRefused;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinGuardTest {
  @TempDir Path folder;

  /** For each PIN that reached the token, whether it was offered despite a failed login. */
  private final List<Boolean> offers = new ArrayList<>();

  private String accept(boolean afterFailure) {
    offers.add(afterFailure);
    return "session";
  }

  private String refuse(boolean afterFailure) {
    offers.add(afterFailure);
    throw LoginRefused.forGood("wrong PIN");
  }

  private PinGuard afterRestart(String pin) {
    return new PinGuard(Path.of("token.cfg"), pin, folder, new HashMap<>());
  }

  private void failOnce(PinGuard guard) {
    assertThatThrownBy(() -> guard.logIn(this::refuse)).hasMessage("wrong PIN");
  }

  @Test
  void aRefusedPinIsNotOfferedAgainAfterARestart() {
    failOnce(afterRestart("1111"));

    assertThatThrownBy(() -> afterRestart("1111").logIn(this::accept))
        .hasMessageContaining("was not offered again");
    assertThat(offers).containsExactly(false);
  }

  @Test
  void aProcessRemembersWhereNoFileCanBeWritten() {
    var guard =
        new PinGuard(Path.of("token.cfg"), "1111", folder.resolve("absent"), new HashMap<>());
    failOnce(guard);
    failOnce(guard);

    assertThat(offers).hasSize(1);
  }

  @Test
  void anotherPinIsTakenForTheCorrection() {
    failOnce(afterRestart("1111"));

    // A fingerprint is short, so one other PIN in 65,536 passes for the refused one.
    assertThat(List.of("2222", "3333"))
        .anySatisfy(pin -> assertThat(afterRestart(pin).logIn(this::accept)).isEqualTo("session"));
    assertThat(offers).startsWith(false, true);
  }

  @Test
  void insistingOffersARefusedPinAndClearsItsRecord() {
    failOnce(afterRestart("1111"));

    afterRestart("1111").insist(this::accept);
    afterRestart("1111").logIn(this::accept);

    assertThat(offers).containsExactly(false, true, false);
  }

  @Test
  void aPinThatWasWithheldIsNotHeldAgainstIt() {
    PinGuard guard = afterRestart("1111");
    PinGuard.Login<String> withheld =
        afterFailure -> {
          throw LoginRefused.forNow("locked");
        };
    assertThatThrownBy(() -> guard.logIn(withheld)).hasMessage("locked");

    assertThat(guard.logIn(this::accept)).isEqualTo("session");
    assertThat(folder).isEmptyDirectory();
  }

  /** The flags are CKF_USER_PIN_COUNT_LOW, _FINAL_TRY and _LOCKED of PKCS#11. */
  @ParameterizedTest
  @CsvSource({
    "0x10000, false, last login had a wrong PIN",
    "0x20000, true, one more wrong PIN",
    "0x40000, true, is locked"
  })
  void aTokenThatWarnsGetsNoPin(long flags, boolean afterFailure, String advice) {
    assertThatThrownBy(() -> TokenLogin.checkSafe(flags, afterFailure))
        .hasMessageContaining(advice)
        .isInstanceOfSatisfying(LoginRefused.class, e -> assertThat(e.isForGood()).isFalse());
  }

  @Test
  void aCorrectedPinMayFollowOneFailure() {
    assertThatCode(() -> TokenLogin.checkSafe(0x10000, true)).doesNotThrowAnyException();
  }
}
