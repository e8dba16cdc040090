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

class KeyCollectorTest {
  private static final Map<String, String> KEYS =
      Map.of("a", "key-a", "b", "key-b", "c", "key-c", "d", "key-d", "e", "key-e");
  private static final QuorumSecrets SECRETS =
      new QuorumSecrets(List.of("keystore"), KEYS, "rescue");

  private final CustodiansFile file = seal();
  private final List<QuorumSecrets> opened = new ArrayList<>();
  private Instant now = Instant.parse("2027-01-01T00:00:00Z");
  private final KeyCollector collector = new KeyCollector(opened::add, () -> now);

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
      assertThat(file.open(keys))
          .isEqualTo(Integer.bitCount(right) >= 3 ? Optional.of(SECRETS) : Optional.empty());
    }
  }

  @Test
  void twoWritingsHaveNothingInCommon() {
    assertThat(
            Stream.of(file, seal()).flatMap(one -> one.custodians().stream()).map(Custodian::share))
        .doesNotHaveDuplicates();
    assertThat(file.toString()).doesNotContain("key-", "keystore", "rescue");
  }

  @Test
  void aCustodianCanCorrectATypo() {
    assertThat(
            List.of(
                collector.submit(file, "a", "typo"),
                collector.submit(file, "b", "key-b"),
                collector.submit(file, "c", "key-c")))
        .containsExactly(true, true, false);
    assertThat(opened).isEmpty();

    assertThat(collector.submit(file, "a", "key-a")).isTrue();

    assertThat(opened).containsExactly(SECRETS);
    assertThat(collector.waiting()).isEmpty();
  }

  @Test
  void theLastPasswordOfAQuorumCannotBeGuessedAtLeisure() {
    collector.submit(file, "a", "key-a");
    collector.submit(file, "b", "key-b");
    IntStream.range(0, 5).forEach(guess -> collector.submit(file, "c", "guess" + guess));
    collector.submit(file, "c", "key-c");
    collector.submit(file, "d", "key-d");
    now = now.plus(Duration.ofMinutes(61));
    collector.submit(file, "e", "key-e");

    assertThat(opened).isEmpty();
    assertThat(collector.waiting()).containsExactly("e");
  }

  @Test
  void theRecoveryKeyOpensItAlone() {
    assertThat(
            List.of(
                collector.recover(file, ""),
                collector.recover(file, "key-a"),
                collector.recover(file, "rescue\n")))
        .containsExactly(false, false, true);
    assertThat(opened).containsExactly(SECRETS);
  }
}
