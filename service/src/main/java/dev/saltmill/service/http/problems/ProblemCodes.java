package dev.saltmill.service.http.problems;

import dev.saltmill.error.Reason;
import dev.saltmill.service.common.Refusal;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every code that a refusal may have, by status, for the OpenAPI document. The black-box tests fail
 * on a reply whose code is not here.
 */
public final class ProblemCodes {
  private ProblemCodes() {}

  public static List<String> of(int status) {
    return Stream.concat(
            Stream.of(Refusal.Code.values())
                .filter(code -> Problems.statusOf(code).value() == status)
                .map(Refusal.Code::id),
            Stream.of(Reason.values())
                .filter(reason -> Problems.statusOf(reason).value() == status)
                .map(Reason::code))
        .sorted()
        .toList();
  }
}
