package dev.saltmill.service.problem;

import dev.saltmill.error.Reason;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Every code that a refusal may have, by status, for the OpenAPI document. The black-box tests fail
 * on a reply whose code is not here.
 */
public final class ProblemCodes {
  /** The service's own. The rest are the library's reasons. */
  private static final Map<Integer, String> OWN =
      Map.ofEntries(
          Map.entry(400, "bad_request invalid_subject invalid_ticket"),
          Map.entry(401, "unauthorized"),
          Map.entry(403, "forbidden relief_disabled"),
          Map.entry(404, "not_found unknown_subject unknown_benchmark no_custodians"),
          Map.entry(405, "method_not_allowed"),
          Map.entry(406, "not_acceptable"),
          Map.entry(408, "request_timeout body_timeout"),
          Map.entry(412, "precondition_failed"),
          Map.entry(413, "body_too_large batch_too_large"),
          Map.entry(414, "uri_too_long"),
          Map.entry(429, "throttled locked quota_exceeded benchmark_running"),
          Map.entry(431, "request_header_fields_too_large"),
          Map.entry(503, "overloaded database_unavailable"));

  private ProblemCodes() {}

  public static List<String> of(int status) {
    return Stream.concat(
            Stream.ofNullable(OWN.get(status)).flatMap(codes -> Stream.of(codes.split(" ", -1))),
            Stream.of(Reason.values())
                .filter(reason -> Problems.statusOf(reason).value() == status)
                .map(Reason::code))
        .sorted()
        .toList();
  }
}
