package dev.saltmill.service.signin;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The answer to a verify. */
public record SignIn(
    boolean valid,
    @Schema(
            description =
                "If present, store it in place of the hash that was sent, by compare-and-swap.")
        @Nullable String upgradedHash,
    @Schema(
            description =
                "Present if a right proof was for a hash below the profile: have the client enrol"
                    + " again.")
        @Nullable Boolean enrolAgain,
    @Schema(description = RESET_ADVISED) @Nullable Boolean resetAdvised) {
  public static final String RESET_ADVISED =
      "Present if the match may not be the real password, because the old scheme cut or trimmed it:"
          + " let the user in, and ask for a new password.";

  SignIn advisingResetIf(BooleanSupplier isDue) {
    return valid && isDue.getAsBoolean() ? new SignIn(true, upgradedHash, enrolAgain, true) : this;
  }

  @Override
  public String toString() {
    return "SignIn[valid=" + valid + "]";
  }
}
