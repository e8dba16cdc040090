package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.Reason;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.schemes.FlatPriced;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

class PricingTest {
  /** From libxcrypt. Every round hashes the password, so a long one costs more. */
  private static final String SHA512_CRYPT =
      "$6$WhIEhyBV.LPww59o$Qmk7ChfndHoSZK6UeFSIrTQZ9OfEQud3dZ0KNH47BbUB297vXKf01/cigWpyjLYCxV6AoN0V1eC6LzNO9s4WU/";

  @Test
  void aVerifyTakesThePriceThatReadingFound() {
    StoredHash stored = CHEAP.read(BCRYPT);
    Demand quoted = stored.quote().orElseThrow().demand();

    assertThat(demand(CHEAP, PASSWORD, stored)).isSameAs(quoted);
    assertThat(
            demand(
                CHEAP.withProfile("owasp").withContext("42"),
                PASSWORD,
                stored.withPrefix(StoredHash.PREFIXES.get(0))))
        .isSameAs(quoted);
  }

  @Test
  void aHashThatAnotherLibraryReadIsHeldToThisOnesLimits() {
    Saltmill strict = withWorkLimit(work(BCRYPT) - 1);
    StoredHash stored = CHEAP.read(BCRYPT);

    assertRefused(Reason.COST_OVER_LIMIT, () -> strict.read(BCRYPT));
    assertRefused(Reason.COST_OVER_LIMIT, () -> demand(strict, PASSWORD, stored));
  }

  @Test
  void aSchemeThatSlowsWithLengthIsPricedForThePassword() {
    Saltmill strict = withWorkLimit(work(SHA512_CRYPT));
    StoredHash stored = strict.read(SHA512_CRYPT);

    assertThat(demand(strict, "x".repeat(16), stored).cost().work()).isEqualTo(work(SHA512_CRYPT));
    assertRefused(Reason.COST_OVER_LIMIT, () -> demand(strict, "x".repeat(1000), stored));
  }

  @Test
  void aFlatPriceIsTheSameForEveryLength() {
    var catalog = new Catalog(List.of(new JavaProvider()), false);
    List<Scheme> flat =
        catalog.offered().stream()
            .map(catalog::scheme)
            .filter(FlatPriced.class::isInstance)
            .toList();

    assertThat(flat)
        .extracting(Scheme::id)
        .contains("argon2id", "bcrypt", "pbkdf2-sha256", "scrypt", "yescrypt");
    for (Scheme scheme : flat) {
      Setting setting =
          new Setting(
                  scheme.id(),
                  scheme.knownAnswer().parameters(),
                  new byte[16],
                  scheme.outputBytes())
              .validFor(scheme);
      for (int length : List.of(0, 73, 4096, 1 << 20)) {
        assertThat(scheme.price(setting, length))
            .as(scheme.id())
            .isEqualTo(scheme.price(setting, Pricing.ORDINARY_PASSWORD_BYTES));
      }
    }
  }

  private static Demand demand(Saltmill saltmill, String password, StoredHash stored) {
    try (Password secret = Password.of(password)) {
      return saltmill.planVerify(secret, stored).demand();
    }
  }

  private static long work(String hash) {
    return CHEAP.inspect(CHEAP.read(hash)).cost().work();
  }

  private static Saltmill withWorkLimit(long work) {
    return Saltmill.builder()
        .profile("default", "argon2id:m=8,t=1,p=1")
        .limits(new Limits(4096, 1024, 1 << 20, 1 << 20, work))
        .build();
  }
}
