package dev.saltmill.service.assembly;

import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Opens the folder of plug-ins. */
public final class PlugInJars {
  private PlugInJars() {}

  /** It need not exist, unless a setting names it. */
  public static Path folder(Settings settings) {
    String dir = settings.plugins().dir();
    return dir.isEmpty() ? Path.of(settings.dataDir(), "plugins") : Path.of(dir);
  }

  /** A loader of the folder's jars. It stays open for as long as the program runs. */
  public static ClassLoader loader(Settings settings) {
    Path folder = folder(settings);
    ClassLoader own = PlugInJars.class.getClassLoader();
    if (settings.plugins().dir().isEmpty() && !Files.isDirectory(folder)) {
      return own;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return new URLClassLoader(
          files
              .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.jar"))
              .sorted()
              .map(PlugInJars::urlOf)
              .toArray(URL[]::new),
          own);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot list the plug-in folder (" + e + "); check SALTMILL_PLUGINS_DIR");
    }
  }

  private static URL urlOf(Path jar) {
    try {
      // A class loader would pass over a damaged jar in silence, and its hashes would be
      // unreadable.
      new JarFile(jar.toFile()).close();
      return jar.toUri().toURL();
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "the plug-in "
              + jar
              + " cannot be read as a jar ("
              + e.getMessage()
              + "); copy it again, or remove it");
    }
  }
}
