package dev.saltmill.service.callers;

import static dev.saltmill.service.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.common.Refusal.Code;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class QuotaTest {
  private long nanos;

  private final Quota quota =
      new Quota(
          600,
          Duration.ofMinutes(1),
          new TimeMeter() {
            @Override
            public long currentTimeNanos() {
              return nanos;
            }

            @Override
            public boolean isWallClockBased() {
              return false;
            }
          });

  @Test
  void itRefillsEvenlyAndSaysHowLongToWait() {
    quota.charge(500);

    assertThat(assertRefused(Code.QUOTA_EXCEEDED, () -> quota.charge(200)).retryAfter())
        .contains(Duration.ofSeconds(10));
    nanos += Duration.ofSeconds(10).toNanos();
    quota.charge(200);
    assertThat(quota.standing().left()).isZero();
    assertThat(quota.standing().secondsToFull()).isEqualTo(60);
  }

  @Test
  void aRefundGivesTheChargeBack() {
    quota.charge(100);
    quota.charge(400).run();

    assertThat(quota.standing().left()).isEqualTo(500);
  }

  @Test
  void aHashDearerThanTheWholeQuotaCanNeverRunButItsProofCan() {
    assertThatExceptionOfType(SaltmillException.class)
        .isThrownBy(() -> quota.charge(601))
        .withMessageContaining("raise the quota");

    quota.chargeAtMost(601);
    assertThat(quota.standing().left()).isZero();
  }
}
