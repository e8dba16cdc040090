package dev.saltmill.service.bulk.jdbc;

import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database. The URL may hold a password, so it is never shown.
 *
 * @param plugIns is asked if no built-in driver takes the URL
 */
public record Login(
    String url, @Nullable String user, @Nullable String password, @Nullable PlugInDrivers plugIns) {
  /** For a database whose driver is built in. */
  public Login(String url, @Nullable String user, @Nullable String password) {
    this(url, user, password, null);
  }

  /** The user and the password, with a driver's other options. */
  Properties with(Map<String, String> options) {
    var all = new Properties();
    all.putAll(options);
    Optional.ofNullable(user).ifPresent(name -> all.put("user", name));
    Optional.ofNullable(password).ifPresent(secret -> all.put("password", secret));
    return all;
  }

  @Override
  public String toString() {
    return "Login[hidden]";
  }
}
