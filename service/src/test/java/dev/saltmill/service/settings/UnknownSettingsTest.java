package dev.saltmill.service.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class UnknownSettingsTest {
  @Test
  void namesEachMisspellingAndNotItsValue() {
    assertThat(
            cautions(
                Map.of(
                    "SALTMILL_PEPPER_PASWORD", "hunter2",
                    "SALTMILL_CALLERS_SHOP_QUOTA", "9",
                    "SALTMILL_WORKERS", "2"),
                Map.of("saltmill.pepper.mod", "required")))
        .map(caution -> caution.substring(0, caution.indexOf(" is not a setting")))
        .containsExactly(
            "SALTMILL_CALLERS_SHOP_QUOTA", "SALTMILL_PEPPER_PASWORD", "saltmill.pepper.mod");
  }

  @Test
  void acceptsEverySpellingThatSpringBinds() {
    assertThat(
            cautions(
                Map.of(
                    "SALTMILL_PEPPER_ACTIVE_KEY", "k1",
                    "SALTMILL_MAXWAIT", "2s",
                    "SALTMILL_KERNEL", "",
                    "SALTMILL_CALLERS_SHOP_QUOTA_WORK", "9",
                    "SALTMILL_CALLERS_SHOP_RIGHTS", "hash,upgrade",
                    "SALTMILL_PROVIDERS_0", "native",
                    "SALTMILL_GPU_PRICE_RTX4090", "1.5",
                    "SALTMILL_PLUGINS_SETTINGS_ACME_KEY", "x",
                    "SALTMILL_JDBC_PASSWORD", "x",
                    "SALTMILL_URL", "a caller's"),
                Map.of(
                    "saltmill.max-wait", "3s",
                    "saltmill.limits.passwordBytes", "99",
                    "saltmill.callers.shop.rights[0]", "admin",
                    "saltmill.callers.web-app.keys[0]", "sha256:x",
                    "saltmill.profiles.quick", "bcrypt:cost=4")))
        .isEmpty();
  }

  private static List<String> cautions(Map<String, Object> variables, Map<String, Object> file) {
    var environment = new StandardEnvironment();
    String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    environment
        .getPropertySources()
        .replace(name, new SystemEnvironmentPropertySource(name, variables));
    environment.getPropertySources().addLast(new MapPropertySource("file", file));
    var cautions = new ArrayList<String>();
    SettingsLoader.bind(environment, cautions::add);
    return cautions;
  }
}
