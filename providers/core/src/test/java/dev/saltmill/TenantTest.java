package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.Peppers.ONE;
import static dev.saltmill.Peppers.TWO;
import static dev.saltmill.TestData.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.Reason;
import dev.saltmill.pepper.Pepper;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TenantTest {
  private static final Saltmill SHARED = Peppers.active(ONE);
  private static final Saltmill SHOP = account("shop", true);
  private static final String BY_CONTEXT = SHARED.withContext("42").hash(PASSWORD);

  private static Saltmill account(String tenant, boolean binds) {
    return new Tenant(tenant, binds).view(SHARED).withContext("42");
  }

  @Test
  void hashesFromAnotherImplementationVerify() {
    assertThat(TestData.lines("vectors/tenant"))
        .hasSize(3)
        .allSatisfy(
            line -> {
              Saltmill view =
                  new Tenant(line.get("tenant").asString(), true)
                      .view(SHARED.withContext(line.get("context").asString()));
              assertThat(view.verify(PASSWORD, line.get("hash").asString()).valid()).isTrue();
              assertThat(view.verify("wrong", line.get("hash").asString()).valid()).isFalse();
            });
  }

  @Test
  void newRehashedAndUpgradedHashesWorkForTheirTenantAlone() {
    for (String hash :
        List.of(
            SHOP.hash(PASSWORD),
            SHOP.withProfile("strong").hash(PASSWORD),
            SHOP.withTarget("bcrypt:cost=4").hash(PASSWORD),
            SHOP.withRelief().hash(PASSWORD),
            SHOP.verify(PASSWORD, BCRYPT).upgradedHash().orElseThrow(),
            SHOP.upgrade(BCRYPT).hash(),
            SHOP.planImport(SHOP.read(BCRYPT)).run())) {
      assertThat(hash).contains(",c=2$");
      assertThat(SHOP.verify(PASSWORD, hash).valid()).isTrue();
      assertRefused(Reason.PEPPER_MISMATCH, () -> account("blog", true).verify(PASSWORD, hash));
      assertRefused(Reason.PEPPER_MISMATCH, () -> SHOP.withContext("43").verify(PASSWORD, hash));
      assertRefused(
          Reason.PEPPER_MISMATCH, () -> SHOP.verify(PASSWORD, hash.replace(",c=2$", ",c=1$")));
    }
  }

  @Test
  void withNoTenantOrNoContextThereIsAnErrorAndNoVerdict() {
    String hash = SHOP.hash(PASSWORD);

    assertThatThrownBy(() -> SHARED.withContext("42").verify(PASSWORD, hash))
        .hasMessageContaining("give the tenant");
    assertRefused(Reason.CONTEXT_REQUIRED, () -> SHARED.withContext("42").upgrade(hash));
    assertRefused(Reason.CONTEXT_REQUIRED, () -> SHOP.withContext(null).verify(PASSWORD, hash));
    assertRefused(Reason.INVALID_CONTEXT, () -> new Tenant("", true));
    assertRefused(Reason.INVALID_CONTEXT, () -> new Tenant("\ud800", true));
  }

  @Test
  void theOldBindingVerifiesInEitherModeAndIsDue() {
    for (Pepper.Mode mode : Pepper.Mode.values()) {
      Saltmill view =
          new Tenant("shop", true).view(Peppers.builder(ONE, mode).build()).withContext("42");

      assertThat(view.inspect(view.read(BY_CONTEXT)).replacementDue()).isTrue();
      assertThat(view.verify(PASSWORD, BY_CONTEXT).upgradedHash().orElseThrow()).contains(",c=2$");
      assertThat(view.upgrade(BY_CONTEXT).hash()).contains(",c=2$");
    }
  }

  @Test
  void aReplicaWithoutTheSettingKeepsEitherBinding() {
    Saltmill replica = account("shop", false);
    String bound = SHOP.hash(PASSWORD);

    assertThat(replica.hash(PASSWORD)).contains(",c=1$");
    for (String hash : List.of(BY_CONTEXT, bound)) {
      assertThat(replica.verify(PASSWORD, hash))
          .isEqualTo(new Verification(true, Optional.empty()));
    }
    assertThat(replica.withProfile("strong").verify(PASSWORD, bound).upgradedHash().orElseThrow())
        .contains(",c=2$");
    assertThat(
            new Tenant("shop", false)
                .view(Peppers.active(TWO))
                .withContext("42")
                .upgrade(bound)
                .hash())
        .contains(TWO + ",c=2$");
  }

  @Test
  void storedCredentialsAndHashesWithNoContextAreAsBefore() {
    assertThat(SHOP.withContext("\0shop/alice").hash(PASSWORD)).contains(",c=1$");
    assertThat(SHOP.withContext(null).hash(PASSWORD)).contains(ONE + "$");
  }
}
