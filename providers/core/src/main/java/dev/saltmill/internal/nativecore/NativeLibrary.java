package dev.saltmill.internal.nativecore;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Loads the C core from the jar, once, and remembers why if it cannot. */
public final class NativeLibrary {
  private static final String FILE = "libsaltmill.so";
  private static final Optional<String> FAILURE = load();

  private NativeLibrary() {}

  /** Cause and remedy, if the library is not loaded. */
  public static Optional<String> failure() {
    return FAILURE;
  }

  private static Optional<String> load() {
    String platform = platform();
    try (InputStream library = NativeLibrary.class.getResourceAsStream(platform + "/" + FILE)) {
      if (library == null) {
        return Optional.of(
            "this jar has no native core for "
                + platform
                + "; build it there with a C compiler installed");
      }
      // The folder is new and owner-only, so nobody else can swap the file before it is loaded.
      Path folder = Files.createTempDirectory("saltmill");
      Path file = folder.resolve(FILE);
      try {
        Files.copy(library, file);
        System.load(file.toAbsolutePath().toString());
      } finally {
        Files.deleteIfExists(file);
        Files.delete(folder);
      }
      return Optional.empty();
    } catch (IOException | LinkageError | SecurityException | IllegalCallerException e) {
      return Optional.of(
          "the native core did not load ("
              + e
              + "); check that java.io.tmpdir is writable and not noexec, and that the jar was"
              + " built for this system");
    }
  }

  /** As build.sh spells it, from uname. */
  private static String platform() {
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    String machine = System.getProperty("os.arch", "");
    return (system.startsWith("mac") ? "darwin" : system)
        + "-"
        + (machine.equals("amd64") ? "x86_64" : machine);
  }
}
