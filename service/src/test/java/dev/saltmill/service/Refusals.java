package dev.saltmill.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.saltmill.service.common.Refusal;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on what is refused. */
public final class Refusals {
  private Refusals() {}

  public static Refusal assertRefused(Refusal.Code code, ThrowingCallable call) {
    Refusal refusal = catchThrowableOfType(Refusal.class, call);
    assertThat(refusal).as("the refusal %s", code).isNotNull();
    assertThat(refusal.code()).as(refusal.detail()).isEqualTo(code);
    return refusal;
  }
}
