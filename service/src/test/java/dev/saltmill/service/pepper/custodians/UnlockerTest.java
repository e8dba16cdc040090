package dev.saltmill.service.pepper.custodians;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.Challenge;
import dev.saltmill.ReliefMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnlockerTest {
  private static final Map<String, String> KEYS =
      Map.of("a", "key-a", "b", "key-b", "c", "key-c", "d", "key-d", "e", "key-e");
  private static final Secrets SECRETS = new Secrets(List.of("keystore"), KEYS, "rescue");

  private final CustodiansFile vault = seal();
  private final List<Secrets> opened = new ArrayList<>();
  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final Unlocker unlocker = new Unlocker(opened::add, () -> now);

  private static CustodiansFile seal() {
    var derivation = new Challenge(ReliefMode.TAG, "argon2id", 19, 8, 1, 1, "", 32, null);
    return CustodiansFile.seal(
        3,
        KEYS.keySet().stream().collect(Collectors.toMap(name -> name, name -> derivation)),
        SECRETS);
  }

  @Test
  void anyThreeRightKeysOpenItWhateverTheOthersAreAndNoFewer() {
    for (int right = 0; right < 32; right++) {
      var keys = new HashMap<String, String>();
      for (int i = 0; i < 5; i++) {
        String name = "abcde".substring(i, i + 1);
        keys.put(name, ((right >> i) & 1) == 1 ? KEYS.get(name) : "wrong");
      }
      assertThat(vault.open(keys))
          .isEqualTo(Integer.bitCount(right) >= 3 ? Optional.of(SECRETS) : Optional.empty());
    }
  }

  @Test
  void twoWritingsHaveNothingInCommon() {
    assertThat(
            Stream.of(vault, seal())
                .flatMap(one -> one.custodians().stream())
                .map(Custodian::share))
        .doesNotHaveDuplicates();
    assertThat(vault.toString()).doesNotContain("key-", "keystore", "rescue");
  }

  @Test
  void aCustodianCanCorrectATypo() {
    assertThat(
            List.of(
                unlocker.submit(vault, "a", "typo"),
                unlocker.submit(vault, "b", "key-b"),
                unlocker.submit(vault, "c", "key-c")))
        .containsExactly(true, true, false);
    assertThat(opened).isEmpty();

    assertThat(unlocker.submit(vault, "a", "key-a")).isTrue();

    assertThat(opened).containsExactly(SECRETS);
    assertThat(unlocker.waiting()).isEmpty();
  }

  @Test
  void theLastPasswordOfAQuorumCannotBeGuessedAtLeisure() {
    unlocker.submit(vault, "a", "key-a");
    unlocker.submit(vault, "b", "key-b");
    IntStream.range(0, 5).forEach(guess -> unlocker.submit(vault, "c", "guess" + guess));
    unlocker.submit(vault, "c", "key-c");
    unlocker.submit(vault, "d", "key-d");
    now = now.plus(Duration.ofMinutes(61));
    unlocker.submit(vault, "e", "key-e");

    assertThat(opened).isEmpty();
    assertThat(unlocker.waiting()).containsExactly("e");
  }

  @Test
  void theRecoveryKeyOpensItAlone() {
    assertThat(
            List.of(
                unlocker.recover(vault, ""),
                unlocker.recover(vault, "key-a"),
                unlocker.recover(vault, "rescue\n")))
        .containsExactly(false, false, true);
    assertThat(opened).containsExactly(SECRETS);
  }
}
