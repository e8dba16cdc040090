package dev.saltmill.service.bulk.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.Saltmill;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.plan.Survey;
import dev.saltmill.service.bulk.rows.Row;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The times are made up: the profile takes 80 ms, and bcrypt 60 ms at cost 10. */
class LeastWrongTimeTest {
  private static final Saltmill SALTMILL = Saltmill.create();

  private static Stream<Row> bcrypt(int cost, int rows) {
    String hash = "$2b$" + cost + "$.OC/.OC/.OC/.OC/.OC/.OTDCgYuQlTXCUtR9CRsLPDlWCfEqSuE.";
    return IntStream.range(0, rows)
        .mapToObj(n -> new Row("cost " + cost, "" + cost, hash, Map.of(), null, null));
  }

  private static LeastWrongTime suggest(Stream<Row> rows) {
    var planner = new RowPlanner(SALTMILL, null, Map.of(), null, Goal.AUDIT, false);
    Survey survey = Survey.of(rows, planner, (row, why) -> {});
    assertThat(survey.rejected()).isZero();
    return LeastWrongTime.of(
        survey.costs(),
        SALTMILL.demand().cost().work(),
        80,
        sample -> OptionalDouble.of(60 << (Integer.parseInt(sample.row().id()) - 10)));
  }

  @Test
  void withNoRowsTheProfileDecides() {
    assertThat(suggest(Stream.empty()).value()).isEqualTo("160ms");
  }

  @Test
  void theSlowestRowCountsWithTheWrapThatAnUpgradeAdds() {
    LeastWrongTime least = suggest(Stream.concat(bcrypt(10, 500), bcrypt(12, 1)));

    assertThat(least.millis()).isBetween(2L * (240 + 80), 2L * (240 + 80) + 10);
    assertThat(least.outliers()).isEmpty();
  }

  @Test
  void oneAbsurdRowIsPointedOutAndDoesNotDecide() {
    LeastWrongTime least = suggest(Stream.concat(bcrypt(10, 5), bcrypt(16, 1)));

    assertThat(least.millis()).isBetween(2L * (60 + 80), 2L * (60 + 80) + 10);
    assertThat(least.outliers()).extracting(LeastWrongTime.Rows::place).containsExactly("cost 16");
  }

  @Test
  void manySlowRowsDoDecide() {
    assertThat(suggest(Stream.concat(bcrypt(10, 50), bcrypt(16, 50))).millis())
        .isGreaterThan(2 * 3840);
  }
}
