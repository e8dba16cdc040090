package dev.saltmill.service.migrate.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.cli.CommandException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to reach a database. The URL may hold a password, so it is never shown. */
public record Login(String url, @Nullable String user, @Nullable String password) {
  /** A driver's message may quote the URL, or a value that it could not store. */
  private static final Pattern SECRETS =
      Pattern.compile(
          "jdbc:\\S+|\\S*\\$\\S*|(?<=entry )'.*'|(?i:password=\\S*)|\\S*@\\S*(?<!')(?=\\s|$)");

  /** A driver's failure as a message that is safe to print. */
  static CommandException failure(String doing, SQLException e) {
    SQLException cause = requireNonNullElse(e.getNextException(), e);
    String message = requireNonNullElse(cause.getMessage(), "").lines().findFirst().orElse("");
    return new CommandException(
        "cannot " + doing + ": " + SECRETS.matcher(message).replaceAll("[hidden]"));
  }

  @Override
  public String toString() {
    return "Login[hidden]";
  }
}
