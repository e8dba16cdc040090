package dev.saltmill.service.callers;

import static dev.saltmill.service.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.saltmill.Saltmill;
import dev.saltmill.service.common.Refusal.Code;
import dev.saltmill.service.settings.SettingsLoader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallersTest {
  /** SHA-256 of "abc", from FIPS 180-2. */
  private static final String DIGEST =
      "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

  private static final String SHOP = "--saltmill.callers.shop.keys=" + DIGEST;

  private static Authenticator authenticator(String... settings) {
    return new Callers(SettingsLoader.load(List.of(settings)).settings(), Saltmill.create())
        .authenticator();
  }

  @Test
  void aKeyOpensItsCallerAndItsDigestDoesNot() {
    Authenticator keys = authenticator(SHOP);

    Caller shop = keys.authenticate("abc").orElseThrow();

    assertThat(List.of(shop.name(), shop.tenant())).containsOnly("shop");
    assertThat(shop.rights()).containsExactly(Right.HASH);
    assertThat(List.of(keys.authenticate(DIGEST), keys.authenticate("")))
        .allMatch(found -> found.isEmpty());
  }

  @Test
  void oneOfTheRightsIsEnoughAndARefusalNamesThem() {
    Caller shop = authenticator(SHOP).authenticate("abc").orElseThrow();

    shop.require(List.of(Right.ADMIN, Right.HASH));

    assertThat(
            assertRefused(Code.FORBIDDEN, () -> shop.require(List.of(Right.UNLOCK, Right.ADMIN))))
        .hasMessageContainingAll("unlock or admin", "saltmill.callers.shop.rights");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"bank.keys=" + DIGEST, "shop.rights=root", "shop.tenant=a/b", "shop.profile=none"})
  void aCallerThatCouldBeMisreadStopsTheStart(String setting) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> authenticator(SHOP, "--saltmill.callers." + setting))
        .withMessageStartingWith("saltmill.callers.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a\tb", "a\ufffd", "\ud800"})
  void aSubjectThatCouldBeMistakenForAnotherIsRefused(String name) {
    assertRefused(Code.INVALID_SUBJECT, () -> new Subject("shop", name));
  }
}
