package dev.saltmill.service.settings;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;

/**
 * The {@code spring.datasource.*} properties that Saltmill uses, with SQLite when there is no URL.
 */
public record DatabaseSettings(
    String url, @Nullable String username, @Nullable String password, @Nullable Path sqliteFile) {
  static DatabaseSettings from(Binder binder, String dataDir) {
    Function<String, Optional<String>> property =
        name ->
            Optional.ofNullable(binder.bind("spring.datasource." + name, String.class).orElse(null))
                .filter(value -> !value.isEmpty());
    Optional<String> url = property.apply("url");
    if (url.isEmpty()) {
      Path file = Path.of(dataDir, "saltmill.db").toAbsolutePath().normalize();
      return new DatabaseSettings("jdbc:sqlite:" + file.toUri(), null, null, file);
    }
    if (!url.get().startsWith("jdbc:postgresql:")) {
      throw new IllegalArgumentException(
          "SPRING_DATASOURCE_URL must start with jdbc:postgresql:, or be unset for SQLite");
    }
    return new DatabaseSettings(
        url.get(),
        property.apply("username").orElse(null),
        property.apply("password").orElse(null),
        null);
  }

  /** Without the URL, which may hold a password. */
  @Override
  public String toString() {
    return sqliteFile == null ? "PostgreSQL" : sqliteFile.toString();
  }
}
