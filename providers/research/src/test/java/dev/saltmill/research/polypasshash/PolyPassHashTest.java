package dev.saltmill.research.polypasshash;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.research.polypasshash.PolyPassHash.Match;
import dev.saltmill.sharing.Shamir;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PolyPassHashTest {
  private static final byte[] WRONG = "not it".getBytes(UTF_8);
  private static final List<String> ADMINS = List.of("a", "b", "c", "d");

  private static byte[] password(String name) {
    return ("password of " + name).getBytes(UTF_8);
  }

  private static Map<String, byte[]> right(String... names) {
    return Stream.of(names).collect(toMap(name -> name, PolyPassHashTest::password));
  }

  /** Threshold 3: four accounts with one share, "pair" with two, and "user" with none. */
  private static byte[] stored(Form form, int partialBytes) {
    var store =
        PolyPassHash.create(Policy.of(form, 3).withGarlic(2).withPartialBytes(partialBytes));
    ADMINS.forEach(name -> store.put(name, password(name), 1));
    store.put("pair", password("pair"), 2);
    store.put("user", password("user"), 0);
    return store.toBytes();
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void anyThreeSharesUnlockAndThenEverySignInWorks(Form form) {
    byte[] stored = stored(form, 0);
    for (var given :
        List.of(
            right("a", "b", "c"),
            right("b", "c", "d"),
            right("d", "pair"),
            right("a", "b", "c", "d", "pair", "user"))) {
      var store = PolyPassHash.load(stored);
      assertThat(store.isLocked()).isTrue();
      assertThat(store.unlock(given)).isTrue();
      for (String name : List.of("a", "b", "c", "d", "pair", "user")) {
        assertThat(store.verify(name, password(name))).isEqualTo(Match.RIGHT);
        assertThat(store.verify(name, WRONG)).isEqualTo(Match.WRONG);
      }
      assertThat(store.verify("nobody", WRONG)).isEqualTo(Match.WRONG);
      assertThat(store.toBytes()).isEqualTo(stored);
    }
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void twoRightPasswordsUnlockNothingAndGetTheAnswersOfWrongOnes(Form form) {
    byte[] stored = stored(form, 0);
    var store = PolyPassHash.load(stored);
    for (var given :
        List.of(
            right(),
            right("a", "b"),
            right("pair"),
            right("a", "b", "user", "nobody"),
            Map.of("a", password("a"), "b", password("b"), "c", WRONG),
            Map.of("a", WRONG, "b", WRONG, "c", WRONG))) {
      assertThat(store.unlock(given)).isFalse();
      assertThat(store.isLocked()).isTrue();
    }
    for (String name : List.of("a", "user", "nobody")) {
      for (byte[] password : List.of(password(name), WRONG)) {
        assertThatThrownBy(() -> store.verify(name, password))
            .isInstanceOf(SaltmillException.class)
            .hasMessage("the store is locked; unlock it with passwords that hold 3 shares");
      }
    }
    assertThatThrownBy(() -> store.put("e", WRONG, 1)).isInstanceOf(SaltmillException.class);
    assertThatThrownBy(() -> store.remove("a")).isInstanceOf(SaltmillException.class);
    assertThat(store.toBytes()).isEqualTo(stored);
  }

  /** Beside two right shares, a byte of the secret can still be anything at all. */
  @ParameterizedTest
  @EnumSource(Form.class)
  void theStoredSharesNeedAllOfTheThreshold(Form form) {
    Ledger ledger = Ledger.read(stored(form, 0));
    Map<Integer, byte[]> shares = shares(ledger, "a", "b");
    assertThat(new Secret(ledger.policy, shares).check()).isNotEqualTo(ledger.check);

    var secrets = new HashSet<Byte>();
    for (int guess = 0; guess < 256; guess++) {
      byte[] third = new byte[form.hashBytes()];
      third[0] = (byte) guess;
      shares.put(3, third);
      secrets.add(Shamir.combine(shares)[0]);
    }
    assertThat(secrets).hasSize(256);
    assertThat(ledger.accounts.values().stream().flatMap(List::stream))
        .isNotEmpty()
        .allMatch(entry -> entry.partial().length == 0);
  }

  private static Map<Integer, byte[]> shares(Ledger ledger, String... names) {
    var shares = new HashMap<Integer, byte[]>();
    for (String name : names) {
      Entry entry = ledger.accounts.get(name).get(0);
      byte[] share = ledger.policy.hash(entry.salt(), password(name));
      Bytes.xorTo(share.length, entry.sealed(), share);
      shares.put(entry.share(), share);
    }
    return shares;
  }

  @Test
  void theJdksAesAndSha256OpenAThresholdlessAccount() throws GeneralSecurityException {
    Ledger ledger = Ledger.read(stored(Form.POLYPASSHASH, 0));
    Entry user = ledger.accounts.get("user").get(0);
    MessageDigest sha = MessageDigest.getInstance("SHA-256");
    sha.update("key\0".getBytes(UTF_8));
    byte[] key = sha.digest(Shamir.combine(shares(ledger, "a", "c", "d")));
    Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
    aes.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, 0, 16, "AES"));
    sha.update(user.salt());

    assertThat(aes.doFinal(user.sealed())).isEqualTo(sha.digest(password("user")));
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void partialVerificationChecksSingleAccountsButUnlocksNothing(Form form) {
    var store = PolyPassHash.load(stored(form, 4));
    for (String name : List.of("a", "user")) {
      assertThat(store.verify(name, password(name))).isEqualTo(Match.PARTIAL);
      assertThat(store.verify(name, WRONG)).isEqualTo(Match.WRONG);
    }
    assertThat(store.unlock(right("a", "b"))).isFalse();

    assertThat(store.unlock(Map.of("a", WRONG, "b", password("b"), "pair", password("pair"))))
        .isTrue();
    assertThat(store.verify("a", password("a"))).isEqualTo(Match.RIGHT);
  }

  @Test
  void changesSurviveAReloadAndNoShareIsIssuedTwice() {
    var store = PolyPassHash.load(stored(Form.LIGHT_POLYPASSHASH, 0));
    store.unlock(right("a", "b", "c"));
    assertThat(store.remove("pair")).isTrue();
    store.put("a", WRONG, 1);
    store.put("Zoë", password("Zoë"), 1);
    store.lock();
    assertThat(store.isLocked()).isTrue();

    var again = PolyPassHash.load(store.toBytes());
    assertThat(again.unlock(right("a", "b", "c"))).isFalse();
    assertThat(again.unlock(Map.of("a", WRONG, "b", password("b"), "Zoë", password("Zoë"))))
        .isTrue();
    assertThat(again.verify("pair", password("pair"))).isEqualTo(Match.WRONG);
    assertThatIllegalArgumentException().isThrownBy(() -> again.put("many", WRONG, 248));
    again.put("many", WRONG, 247);
    assertThat(PolyPassHash.load(again.toBytes()).unlock(Map.of("many", WRONG))).isTrue();
  }

  @Test
  void aStoreThatCouldNeverBeUnlockedIsNeitherStoredNorLocked() {
    var store = PolyPassHash.create(Policy.of(Form.POLYPASSHASH, 2));
    store.put("a", WRONG, 1);
    store.put("user", WRONG, 0);

    assertThatIllegalStateException().isThrownBy(store::toBytes);
    assertThatIllegalStateException().isThrownBy(store::lock);
  }

  @Test
  void everyCutAndEveryFlippedByteIsRefused() {
    byte[] stored = stored(Form.POLYPASSHASH, 2);
    for (int i = 0; i < stored.length; i++) {
      byte[] flipped = stored.clone();
      flipped[i] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(stored, i))) {
        assertThatThrownBy(() -> PolyPassHash.load(damaged)).isInstanceOf(SaltmillException.class);
      }
    }
  }

  @Test
  void valuesOutOfRangeAreRefused() {
    Policy policy = Policy.of(Form.POLYPHS, 2).withGarlic(1);
    assertThatIllegalArgumentException().isThrownBy(() -> Policy.of(Form.POLYPHS, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> Policy.of(Form.POLYPHS, 256));
    assertThatIllegalArgumentException().isThrownBy(() -> policy.withPartialBytes(5));
    assertThatIllegalArgumentException().isThrownBy(() -> policy.withGarlic(25));
    var store = PolyPassHash.create(policy);
    for (String name : List.of("", "\ud800", "é".repeat(128))) {
      assertThatIllegalArgumentException().isThrownBy(() -> store.put(name, WRONG, 1));
    }
    assertThatIllegalArgumentException().isThrownBy(() -> store.put("a", WRONG, -1));
  }
}
