package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the machine's other programs, each with a log in the test's folder. */
final class Programs {
  private Programs() {}

  /** Debian keeps servers in a folder that is not on every user's PATH. */
  static Path find(String name) {
    Optional<Path> found =
        Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    Jar.need(found.isPresent(), name);
    return found.orElseThrow();
  }

  static Process start(Path folder, Path program, List<String> arguments) throws IOException {
    var command = new ArrayList<>(arguments);
    command.add(0, program.toString());
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(logOf(folder, program).toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    return process;
  }

  static void run(Path folder, Path program, List<String> arguments) throws IOException {
    int status = start(folder, program, arguments).onExit().join().exitValue();
    assertThat(status).as(Jar.read(logOf(folder, program))).isZero();
  }

  private static Path logOf(Path folder, Path program) {
    return folder.resolve(program.getFileName() + ".log");
  }
}
