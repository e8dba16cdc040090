package dev.saltmill.service.settings;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code saltmill.plugins.*} properties.
 *
 * @param dir the folder of plug-in jars; if empty, {@code plugins} in the data folder
 * @param settings whatever the plug-ins' providers take
 */
public record PlugInSettings(
    @DefaultValue("") String dir, @DefaultValue Map<String, String> settings) {
  /** A loader of the folder's jars. It stays open for as long as the program runs. */
  public ClassLoader loader(String dataDir) {
    Path folder = dir.isEmpty() ? Path.of(dataDir, "plugins") : Path.of(dir);
    ClassLoader own = PlugInSettings.class.getClassLoader();
    if (dir.isEmpty() && !Files.isDirectory(folder)) {
      return own;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return new URLClassLoader(
          files
              .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.jar"))
              .sorted()
              .map(PlugInSettings::urlOf)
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

  @Override
  public String toString() {
    return "PlugInSettings[hidden]";
  }
}
