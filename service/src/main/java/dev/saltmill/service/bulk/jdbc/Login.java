package dev.saltmill.service.bulk.jdbc;

import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** How to reach a database. The URL may hold a password, so it is never shown. */
public record Login(String url, @Nullable String user, @Nullable String password) {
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
