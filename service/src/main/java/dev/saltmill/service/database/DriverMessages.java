package dev.saltmill.service.database;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;

/** A driver's message may quote the URL, or a value that it could not store. */
public final class DriverMessages {
  private static final Pattern SECRETS =
      Pattern.compile(
          "jdbc:\\S+|\\S*\\$\\S*|(?<=entry )'.*'|(?i:password=\\S*)|\\S*@\\S*(?<!')(?=\\s|$)");

  private DriverMessages() {}

  /** The message's first line, without anything that could be a hash or a password. */
  public static String safe(Throwable failure) {
    String message =
        requireNonNullElse(failure.getMessage(), "")
            .lines()
            .findFirst()
            .orElse(failure.getClass().getSimpleName());
    return SECRETS.matcher(message).replaceAll("[hidden]");
  }
}
