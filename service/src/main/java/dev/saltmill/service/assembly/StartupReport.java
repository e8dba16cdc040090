package dev.saltmill.service.assembly;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.SchemeInfo;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.service.admission.Machine;
import dev.saltmill.service.callers.Callers;
import dev.saltmill.service.settings.DatabaseSettings;
import dev.saltmill.service.settings.Settings;
import java.util.Locale;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Tells the operator where the server is and what it runs on. */
@Component
final class StartupReport implements ApplicationListener<ApplicationReadyEvent> {
  private static final Logger LOG = LoggerFactory.getLogger(StartupReport.class);

  private final Saltmill saltmill;
  private final Settings settings;
  private final DatabaseSettings database;
  private final Callers callers;

  StartupReport(Saltmill saltmill, Settings settings, DatabaseSettings database, Callers callers) {
    this.saltmill = saltmill;
    this.settings = settings;
    this.database = database;
    this.callers = callers;
  }

  @Override
  public void onApplicationEvent(ApplicationReadyEvent event) {
    Environment environment = event.getApplicationContext().getEnvironment();
    SchemeInfo argon2id = saltmill.scheme("argon2id");
    if (argon2id.fallbackReason() != null) {
      LOG.warn(
          "Argon2 runs on {}, several times slower, because {}",
          argon2id.kernel(),
          argon2id.fallbackReason());
    }
    String key = settings.apiKey();
    if (key != null && !key.isBlank() && key.length() < 16) {
      LOG.warn(
          "SALTMILL_API_KEY has every right and is short enough to guess; make a long, random one");
    }
    String api = url(environment, "server", "local.server.port");
    System.out.println(
        String.join(
            System.lineSeparator(),
            "Saltmill is listening on " + api,
            "  API docs  " + api + "/swagger-ui.html",
            "  Health    "
                + url(environment, "management.server", "local.management.port")
                + "/actuator/health",
            "  Argon2    provider " + argon2id.provider() + ", kernel " + argon2id.kernel(),
            "  Profile   " + saltmill.profile(),
            "  Pepper    " + saltmill.pepper().map(StartupReport::describe).orElse("none"),
            "  Relief    " + (settings.relief().enabled() ? "on" : "off"),
            "  Budget    "
                + new Machine(settings).workers()
                + " workers, "
                + (new Machine(settings).nativeBytes() >> 20)
                + " MiB",
            "  Database  " + database,
            "  API key   " + callers.whereabouts()));
  }

  private static String describe(Pepper pepper) {
    if (pepper.keys().isLocked()) {
      return "locked until its custodians run 'saltmill custodians unlock'";
    }
    return "active key %s of %s, mode %s"
        .formatted(
            requireNonNullElse(pepper.activeKey(), "none"),
            pepper.keys().ids(),
            pepper.mode().name().toLowerCase(Locale.ROOT));
  }

  private static String url(Environment environment, String prefix, String port) {
    boolean hasTls =
        Stream.of("bundle", "key-store", "certificate")
            .anyMatch(
                name ->
                    environment.containsProperty(prefix + ".ssl." + name)
                        || environment.containsProperty("server.ssl." + name));
    boolean tls = hasTls && environment.getProperty(prefix + ".ssl.enabled", Boolean.class, true);
    String host = environment.getProperty(prefix + ".address", "localhost");
    return "%s://%s:%s"
        .formatted(
            tls ? "https" : "http",
            host.contains(":") ? "[" + host + "]" : host,
            environment.getProperty(port));
  }
}
