package dev.saltmill.service.tuning.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.Saltmill;
import dev.saltmill.research.polypasshash.Form;
import dev.saltmill.research.polypasshash.Policy;
import dev.saltmill.service.common.Refusal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaperStudiesTest {
  private static final Saltmill RESEARCH = Saltmill.builder().research(true).build();

  @Test
  void everyCellIsAValidProfileWithinTheLimits() {
    for (String name : List.of("survey", "lightpolyphs")) {
      assertThat(PaperStudies.named(name).grid(1).cells(RESEARCH))
          .allSatisfy(cell -> assertThat(cell.demand().cost().work()).isLessThan(1L << 24));
    }
  }

  @Test
  void lightPolyPhsHasTheRowsOfThePapersTable() {
    StudyPlan plan = PaperStudies.named("lightpolyphs");

    assertThat(plan.grid(1).cells(RESEARCH)).hasSize(15);
    assertThat(plan.stores()).hasSize(12).doesNotHaveDuplicates();
  }

  @Test
  void anUnlockIsARowInEveryForm() {
    Study.Row row = UnlockBench.measure(Policy.of(Form.POLYPHS, 2).withGarlic(4), 3);
    var study =
        new Study(null, Study.State.DONE, Instant.EPOCH, 1, 3, Study.Machine.here(1), List.of(row));

    assertThat(row.result()).extracting(Study.Result::memoryBytes).isEqualTo(16 * 64L);
    for (StudyFormat format : StudyFormat.values()) {
      assertThat(format.write(study)).contains("polyphs:shares=2,garlic=4");
    }
  }

  @Test
  void aStudyThatCannotRunSaysWhy() {
    assertRefused("SALTMILL_RESEARCH_ENABLED=true", "survey");
    assertRefused("SALTMILL_RESEARCH_ENABLED=true", "lightpolyphs");
    assertRefused("choose lightpolyphs or survey", "other");
    assertRefused("not both", "survey", "bcrypt:cost=4");
  }

  private static void assertRefused(String message, String paper, String... axes) {
    assertThatThrownBy(() -> PaperStudies.orGrid(paper, List.of(axes), false))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }
}
