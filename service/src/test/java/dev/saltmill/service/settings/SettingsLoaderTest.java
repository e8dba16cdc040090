package dev.saltmill.service.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.pepper.Pepper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.BindException;

class SettingsLoaderTest {
  @TempDir Path folder;

  private Settings load(String file, String content) throws IOException {
    Path path = Files.writeString(folder.resolve(file), content);
    return SettingsLoader.load(List.of("--spring.config.location=" + path.toUri())).settings();
  }

  @ParameterizedTest
  @CsvSource({
    "workers=two, a whole number",
    "max-wait=soon, with its unit",
    "throttle.longest-wait=900, with its unit",
    "callers.shop.quota-period=60, with its unit",
    "max-wait=${UNSET:900}, with its unit",
    "api-key=${UNSET}, is not set",
    "pepper.password=a${UNSET}, is not set",
    "plugins.settings.key=${UNSET}, is not set",
    "argon2-secrets=${UNSET}, is not set",
    "memory-budget=2GiB, such as 512MB",
    "memory-budget=512, such as 512MB",
    "pepper.mode=strict, 'choose from [migrating, required]'",
    "relief.enabled=si, true or false",
    "limits.body=4GB, saltmill.limits.body",
    "limits.batch-items=0, saltmill.limits"
  })
  void aBadValueGetsAdvice(String setting, String advice) {
    assertThatThrownBy(() -> SettingsLoader.load(List.of("--saltmill." + setting)))
        .isInstanceOf(BindException.class)
        .rootCause()
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"hunter2", "*hunter2", "!hunter2 x", "hunter2: x", "@hunter2"})
  void aMistakeInYamlIsPlacedButNotQuoted(String password) {
    assertThatThrownBy(() -> load("a.yaml", "saltmill:\n  pepper:\n    password: " + password))
        .hasMessageContaining("line 3")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(strings = {"properties", "yaml"})
  void aFileAsAWindowsEditorSavesItReadsTheSame(String type) throws IOException {
    Settings settings =
        load(
            "a." + type,
            String.join(
                "\r\n",
                "\ufeffsaltmill.pepper.mode: required ",
                "saltmill.max-wait: 2s ",
                "saltmill.pepper.keystore: a.p12 "));

    assertThat(settings.pepper().mode()).isEqualTo(Pepper.Mode.REQUIRED);
    assertThat(settings.maxWait()).isEqualTo(Duration.ofSeconds(2));
    assertThat(settings.pepper().keystore()).isEqualTo("a.p12");
  }

  @Test
  void aPasswordKeepsItsSpaces() throws IOException {
    assertThat(load("a.properties", "saltmill.pepper.password=pw \n").pepper().password())
        .isEqualTo("pw ");
  }

  @Test
  void placeholdersResolveAndCanBeEscaped() {
    Settings settings =
        SettingsLoader.load(
                List.of(
                    "--saltmill.api-key=${random.uuid}", "--saltmill.pepper.password=a\\${b}$c"))
            .settings();

    assertThat(settings.apiKey()).matches("[0-9a-f-]{36}");
    assertThat(settings.pepper().password()).isEqualTo("a${b}$c");
  }

  @Test
  void otherParsersFailuresAreNamedButNotQuoted() {
    assertThatThrownBy(() -> load("a.yaml", "saltmill.api-key: !!int hunter2"))
        .hasMessageContaining("YAML")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> SettingsLoader.load(List.of("--spring.application.json={hunter2")))
        .hasMessageContaining("SPRING_APPLICATION_JSON")
        .hasNoCause();
  }

  @Test
  void settingsMayComeAsJson() {
    List<String> json = List.of("--spring.application.json={\"saltmill\":{\"workers\":7}}");
    assertThat(SettingsLoader.load(json).settings().workers()).isEqualTo(7);
  }
}
