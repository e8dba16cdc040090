package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.KnownAnswer;
import dev.saltmill.scheme.Parameter;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.SchemeProvider;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * A plug-in whose hashes have the price that a test names, take no processor time, and hold their
 * worker until the test lets go. No password is right for one.
 */
public final class HeldHashes {
  private static final String HOLD = "hold";
  private static final String STARTED = "started-";
  private static final int DIGEST_BYTES = 16;

  private final Path folder;

  /** Installs it for a server that will start in this folder. */
  HeldHashes(Path folder) throws IOException {
    this.folder = folder;
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            HeldHashes.class.getProtectionDomain().getCodeSource().getLocation().toString());
    Path file = Files.createDirectory(folder.resolve("plugins")).resolve("held.jar");
    try (var jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      for (var service :
          Map.of(SchemeProvider.class, HeldProvider.class, Format.class, HeldFormat.class)
              .entrySet()) {
        jar.putNextEntry(new JarEntry("META-INF/services/" + service.getKey().getName()));
        jar.write(service.getValue().getName().getBytes(UTF_8));
      }
    }
    Files.createFile(folder.resolve(HOLD));
  }

  Jar jar() {
    return Jar.in(folder).cheap().with("SALTMILL_PLUGINS_DIR", "plugins");
  }

  static String costing(long work) {
    return "held:" + work;
  }

  boolean hasStarted(long work) {
    return Files.exists(folder.resolve(STARTED + work));
  }

  void release() throws IOException {
    Files.delete(folder.resolve(HOLD));
  }

  /** Reads {@code held:WORK}, and keeps the work as the salt. */
  public static final class HeldFormat implements Format {
    @Override
    public String id() {
      return "held";
    }

    @Override
    public boolean recognizes(String text) {
      return text.startsWith("held:");
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      byte[] work = text.substring("held:".length()).getBytes(UTF_8);
      return Reading.of("held", Parameters.NONE, work, "x".repeat(DIGEST_BYTES).getBytes(UTF_8));
    }
  }

  /** Offers the scheme. */
  public static final class HeldProvider extends SchemeProvider {
    private static final long serialVersionUID = 1;

    public HeldProvider() {
      super("held", "1", "Hashes that wait for a test");
      var scheme = new HeldScheme();
      offer(scheme, scheme);
    }
  }

  private static final class HeldScheme implements Scheme, Engine {
    /** The work of the known answer, which is not held. */
    private static final int SELF_TEST = 1;

    private static long workOf(Setting setting) {
      return Long.parseLong(new String(setting.salt(), UTF_8));
    }

    @Override
    public String id() {
      return "held";
    }

    @Override
    public Standing standing() {
      return Standing.LEGACY;
    }

    @Override
    public List<Parameter> parameters() {
      return List.of();
    }

    @Override
    public String kernel() {
      return "none";
    }

    @Override
    public Cost price(Setting setting, int passwordBytes) {
      return new Cost(0, workOf(setting));
    }

    @Override
    public KnownAnswer knownAnswer() {
      return new KnownAnswer(
          Parameters.NONE, "password", String.valueOf(SELF_TEST), "00".repeat(DIGEST_BYTES));
    }

    @Override
    public void check(Setting setting) {
      // Only tests write these hashes.
    }

    @Override
    public byte[] derive(Setting setting, Input input) {
      try {
        Files.write(Path.of(STARTED + workOf(setting)), new byte[0]);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      while (workOf(setting) != SELF_TEST && Files.exists(Path.of(HOLD))) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
      return new byte[DIGEST_BYTES];
    }
  }
}
