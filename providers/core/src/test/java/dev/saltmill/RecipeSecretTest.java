package dev.saltmill;

import static dev.saltmill.Mills.CHEAP;
import static dev.saltmill.Mills.PASSWORD;
import static dev.saltmill.TestData.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.Reason;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.pepper.RecipeSecrets;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where the $k of a recipe comes from, and what happens without the right one. */
class RecipeSecretTest {
  private static final String RECIPE = "bcrypt($p.$k)";
  private static final String SECRET = "0123456789abcdef0123456789abcdef";
  private static final String OTHER = SECRET.toUpperCase(Locale.ROOT);
  private static final String OLD = Recipes.bcrypt(PASSWORD + SECRET);
  private static final PepperKeys KEYS = keystore(Map.of("default", SECRET, "shop", OTHER));

  private static PepperKeys keystore(Map<String, String> secrets) {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      for (var secret : secrets.entrySet()) {
        store.setEntry(
            RecipeSecrets.ALIAS_PREFIX + secret.getKey(),
            new KeyStore.SecretKeyEntry(RecipeSecrets.keyOf(secret.getValue().getBytes(UTF_8))),
            new KeyStore.PasswordProtection("pw".toCharArray()));
      }
      return new PepperKeys(store, "pw".toCharArray());
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Saltmill with(PepperKeys keys) {
    return Saltmill.builder()
        .profile("default", "argon2id:m=256,t=2,p=1")
        .pepper(new Pepper(keys, null, Pepper.Mode.MIGRATING))
        .build();
  }

  private static String wrapped(String... options) {
    return Recipes.upgraded(Recipes.read(OLD, RECIPE, options));
  }

  private static boolean signsIn(String password, String hash, String secret) {
    return Recipes.signsIn(password, CHEAP.read(hash, null, Map.of("secret", secret)));
  }

  @Test
  void aHashRecordsTwoBytesOfALongSecretAndNothingOfAShortOne() {
    String documented = RecipeVectorsTest.layered().get(2).get("hash").asString();
    String check = documented.replaceFirst(".*(,kc=[^$]{3})\\$.*", "$1");
    String bare = CHEAP.planImport(Recipes.read(OLD, RECIPE)).run();

    assertThat(
            CHEAP.planImport(Recipes.read(OLD, RECIPE, "secret", SECRET)).run().replace(check, ""))
        .isEqualTo(bare);
    assertThat(wrapped("secret", SECRET)).contains(check + "$");
    assertThat(CHEAP.planImport(Recipes.read(OLD, RECIPE, "secret", SECRET.substring(1))).run())
        .isEqualTo(bare);
  }

  @Test
  void withoutItsSecretAHashIsUpgradedButNotJudged() {
    String hash = wrapped();

    assertThat(CHEAP.inspect(CHEAP.read(hash)).layers().get(0).summary())
        .isEqualTo("bcrypt cost=4 via recipe");
    assertRefused(Reason.UNKNOWN_KEY, () -> CHEAP.verify(PASSWORD, hash));
    assertRefused(Reason.UNKNOWN_KEY, () -> CHEAP.verify(PASSWORD, Recipes.read(OLD, RECIPE)));
    assertRefused(
        Reason.UNKNOWN_KEY, () -> with(KEYS).verify(PASSWORD, wrapped("secret_name", "forum")));
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> signsIn(PASSWORD, hash, ""));
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> wrapped("secret_name", "a$b"));
    assertThat(signsIn(PASSWORD, hash, SECRET)).isTrue();
  }

  @Test
  void aWrongSecretIsAnErrorAndNoWrongPassword() {
    String hash = wrapped("secret", SECRET);

    assertThat(signsIn("wrong", hash, SECRET)).isFalse();
    assertRefused(Reason.UNKNOWN_KEY, () -> signsIn(PASSWORD, hash, OTHER));
    assertRefused(Reason.UNKNOWN_KEY, () -> signsIn(PASSWORD, hash, "short"));
    assertRefused(
        Reason.UNKNOWN_KEY,
        () -> with(KEYS).verify(PASSWORD, wrapped("secret", SECRET, "secret_name", "shop")));
  }

  @Test
  void anUpgradeWithAMistypedSecretLocksNobodyOut() {
    assertThat(signsIn(PASSWORD, wrapped("secret", OTHER), SECRET)).isTrue();
  }

  @Test
  void theKeystoreGivesTheSecretOfTheHashsName() {
    Saltmill saltmill = with(KEYS);
    String shop =
        Recipes.upgraded(
            Recipes.read(Recipes.bcrypt(PASSWORD + OTHER), RECIPE, "secret_name", "shop"));

    assertThat(KEYS.ids()).isEmpty();
    assertThat(saltmill.verify(PASSWORD, Recipes.read(OLD, RECIPE)).valid()).isTrue();
    for (String hash : List.of(wrapped(), wrapped("secret", SECRET), shop)) {
      assertThat(saltmill.verify("wrong", hash).valid()).isFalse();
      String fresh = saltmill.verify(PASSWORD, hash).upgradedHash().orElseThrow();
      assertThat(CHEAP.verify(PASSWORD, fresh).valid()).isTrue();
    }
  }

  @Test
  void aKeystoresSecretBeforeThePasswordMovesBcryptsCut() {
    Saltmill saltmill = with(KEYS);
    String typed = "x".repeat(40);
    StoredHash stored = Recipes.read(Recipes.bcrypt(SECRET + typed), "bcrypt($k.$p)");

    String replacement = saltmill.verify(typed, stored).upgradedHash().orElseThrow();

    assertThat(saltmill.verify(typed + " and the rest", replacement).valid()).isTrue();
    assertThat(ResetAdvice.isDue(saltmill, typed, replacement)).isTrue();
  }

  @Test
  void aLockedKeystoreSaysSoUntilItIsUnlocked() {
    PepperKeys keys = PepperKeys.locked();
    Saltmill saltmill = with(keys);
    String hash = wrapped();

    assertRefused(Reason.PEPPER_LOCKED, () -> saltmill.verify(PASSWORD, hash));
    keys.unlock(KEYS);
    assertThat(saltmill.verify(PASSWORD, hash).valid()).isTrue();
  }

  @Test
  void theSecretAloneMayGoWithEveryRowThatIsSaltmills() {
    String ours = CHEAP.hash(PASSWORD);
    Map<String, String> secret = Map.of("secret", SECRET);

    assertThat(signsIn(PASSWORD, ours, SECRET)).isTrue();
    assertThat(Recipes.signsIn(PASSWORD, CHEAP.read(ours, "recipe", secret))).isTrue();
    // This row has not been told its recipe, so a failed match would mean nothing.
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> CHEAP.read(OLD, null, secret));
    assertRefused(Reason.INVALID_FORMAT_OPTION, () -> CHEAP.read(OLD, "recipe", secret));
  }
}
