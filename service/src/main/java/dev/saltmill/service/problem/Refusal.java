package dev.saltmill.service.problem;

import org.springframework.http.HttpStatus;

/** Ends a request with a problem. It has no stack trace, because a flood makes thousands. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  public Refusal(HttpStatus status, String code, String detail) {
    this(Problem.of(status, code, detail));
  }

  public Refusal(Problem problem) {
    super(problem.detail(), null, false, false);
    this.problem = problem;
  }

  public static Refusal badRequest(String detail) {
    return new Refusal(HttpStatus.BAD_REQUEST, "bad_request", detail);
  }

  public Problem problem() {
    return problem;
  }
}
