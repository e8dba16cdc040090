package dev.saltmill.service.tuning.attack;

import io.swagger.v3.oas.annotations.media.Schema;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

@Schema(description = "An estimate for one GPU, whose owner has the hash and any pepper key.")
public record AttackEstimate(
    String gpu, double guessesPerSecond, double dollarsPerHour, double dollarsPerBillionGuesses) {
  @Override
  public String toString() {
    return "%s guesses/s on one %s: $%s a billion at $%s an hour"
        .formatted(
            plain(guessesPerSecond), gpu, plain(dollarsPerBillionGuesses), plain(dollarsPerHour));
  }

  private static String plain(double value) {
    var format =
        new DecimalFormat("#,##0.############", DecimalFormatSymbols.getInstance(Locale.ROOT));
    return format.format(value);
  }
}
