package dev.saltmill.service.settings;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.BoundPropertiesTrackingBindHandler;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;

/**
 * Finds misspelt settings, which Spring passes over: {@code SALTMILL_PEPPER_MOD=required} would
 * leave the door open in silence. They do not stop a start, because a shell or a pod may hold other
 * programs' {@code SALTMILL_} variables, and a roll-back meets the settings of a later version.
 */
final class UnknownSettings {
  /** Read where they are needed, and not through {@link Settings}. */
  static final Set<String> ENVIRONMENT_ONLY =
      Set.of("SALTMILL_JDBC_PASSWORD", "SALTMILL_MONGODB_PASSWORD", "SALTMILL_NATIVE_DIR");

  private final Set<String> used = new HashSet<>();

  UnknownSettings() {
    // The manual has callers set this one, often in the same shell.
    used.add(letters("SALTMILL_URL"));
    ENVIRONMENT_ONLY.forEach(name -> used.add(letters(name)));
  }

  /** Notes the names that a binding uses. */
  BindHandler recorder() {
    return new BoundPropertiesTrackingBindHandler(
        property -> used.add(letters(property.getName().toString())));
  }

  /** One sentence for each name that the binding did not use, without its value. */
  List<String> cautions(ConfigurableEnvironment environment) {
    return environment.getPropertySources().stream()
        .flatMap(
            source ->
                source instanceof EnumerablePropertySource<?> listed
                    ? Stream.of(listed.getPropertyNames())
                    : Stream.empty())
        .filter(name -> name.matches("(?i)saltmill[._].*") && !used.contains(letters(name)))
        .distinct()
        .sorted()
        .map(
            name -> name + " is not a setting, and is ignored; see docs/settings.md for the names.")
        .toList();
  }

  /** What a name's spellings in files and in the environment share, list indexes apart. */
  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
  }
}
