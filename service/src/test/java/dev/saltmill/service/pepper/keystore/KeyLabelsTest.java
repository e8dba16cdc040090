package dev.saltmill.service.pepper.keystore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class KeyLabelsTest {
  private final KeyLabels labels =
      new KeyLabels(
          List.of(
              "k10-aaaaa",
              "retired:k11-bbbbb",
              "k9-ccccc",
              "retired:k2-ddddd",
              "key 77 of others"));

  @Test
  void idsAreInTheOrderOfTheirGenerationsAndStrangeLabelsAreLeftOut() {
    assertThat(labels.live()).containsExactly("k9-ccccc", "k10-aaaaa");
    assertThat(labels.retired()).containsExactly("k2-ddddd", "k11-bbbbb");
  }

  @Test
  void theNextGenerationFollowsRetiredKeysToo() {
    assertThat(labels.nextId()).matches("k12-[a-z]{5}");
    assertThat(new KeyLabels(List.of()).nextId()).matches("k1-[a-z]{5}");
  }
}
