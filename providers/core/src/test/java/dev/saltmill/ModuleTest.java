package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The library on the module path, where no other test has it. */
class ModuleTest {
  private static final Path CLASSES = Path.of("target/classes");

  @Test
  void itExportsEveryPackageButTheInternalOnes() {
    ModuleDescriptor module =
        ModuleFinder.of(CLASSES).find("dev.saltmill").orElseThrow().descriptor();

    assertThat(module.exports().stream().map(ModuleDescriptor.Exports::source))
        .containsExactlyInAnyOrderElementsOf(
            module.packages().stream().filter(name -> !name.contains(".internal")).toList());
  }

  @Test
  @Timeout(60)
  void itFindsItsNativeCoreAndItsDependenciesThere(@TempDir Path folder) throws Exception {
    TestData.needNativeCore();
    Path program =
        Files.writeString(
            folder.resolve("App.java"),
            """
            class App {
              public static void main(String[] hash) {
                var saltmill = dev.saltmill.Saltmill.create();
                System.out.print(saltmill.getClass().getModule().getName() + " "
                    + saltmill.scheme("argon2id").provider() + " "
                    + saltmill.verify(hash[0], saltmill.upgrade(hash[1]).hash()).valid());
              }
            }
            """);
    String libraries =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> entry.matches(".*(bcprov|commons-codec|jspecify).*"))
            .collect(Collectors.joining(File.pathSeparator));
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=dev.saltmill",
            "--module-path=" + CLASSES + File.pathSeparator + libraries,
            "--add-modules=dev.saltmill",
            program.toString(),
            Mills.PASSWORD,
            Mills.BCRYPT);
    // The JVM would announce any options that it picked up from the environment.
    command.environment().keySet().retainAll(List.of("PATH"));

    Process process = command.redirectErrorStream(true).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("dev.saltmill native true");
  }
}
