package dev.saltmill.service.settings;

import com.sun.management.OperatingSystemMXBean;
import dev.saltmill.Limits;
import dev.saltmill.Saltmill;
import dev.saltmill.SaltmillBuilder;
import dev.saltmill.format.StrictBase64;
import dev.saltmill.service.custody.Quorum;
import dev.saltmill.service.keystore.Keystore;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** The {@code saltmill.*} properties. docs/settings.md explains each. */
public record Settings(
    @DefaultValue("data") String dataDir,
    @Nullable String apiKey,
    @DefaultValue Map<String, String> profiles,
    @DefaultValue List<String> providers,
    @Nullable String kernel,
    boolean requireNative,
    boolean researchEnabled,
    @Nullable Integer workers,
    @Nullable DataSize memoryBudget,
    @DefaultValue("1s") Duration maxWait,
    @DefaultValue RequestLimits limits,
    @DefaultValue Map<String, CallerSettings> callers,
    @DefaultValue ThrottleSettings throttle,
    @DefaultValue PepperSettings pepper,
    @DefaultValue List<String> argon2Secrets,
    @DefaultValue ReliefSettings relief,
    @DefaultValue Gpus gpu,
    @DefaultValue("") String jmhResults,
    @DefaultValue PlugInSettings plugins) {

  /** For the JVM's own memory outside the heap: code, classes, threads and network buffers. */
  private static final long OVERHEAD_BYTES = 256 << 20;

  private static final long TOKEN_PROCESS_BYTES = 64 << 20;

  /** The {@code saltmill.limits.*} properties. */
  public record RequestLimits(
      @DefaultValue("4096") int passwordBytes,
      @DefaultValue("1024") int hashChars,
      @DefaultValue("2GB") DataSize hashMemory,
      @DefaultValue("33554432") long hashWork,
      @DefaultValue("64KB") DataSize body,
      @DefaultValue("100") int batchItems,
      @DefaultValue("5s") Duration bodyTime) {
    public RequestLimits {
      if (LongStream.of(
              passwordBytes,
              hashChars,
              hashMemory.toBytes(),
              hashWork,
              body.toBytes(),
              batchItems,
              bodyTime.toMillis())
          .anyMatch(limit -> limit < 1)) {
        throw new IllegalArgumentException("every saltmill.limits setting must be positive");
      }
      if (body.toGigabytes() > 0) {
        throw new IllegalArgumentException("saltmill.limits.body must be under 1GB");
      }
    }
  }

  /** The {@code saltmill.gpu.*} properties: dollars an hour, by GPU. */
  public record Gpus(@DefaultValue Map<String, Double> price) {}

  public Settings {
    if (workers != null && workers < 1) {
      throw new IllegalArgumentException("saltmill.workers must be at least 1");
    }
    if (memoryBudget != null && memoryBudget.toMegabytes() < 1) {
      throw new IllegalArgumentException(
          "saltmill.memory-budget is under 1MB; give its unit, such as 512MB");
    }
    if (maxWait.isNegative() || maxWait.isZero()) {
      throw new IllegalArgumentException("saltmill.max-wait must be positive");
    }
  }

  public static Settings from(Binder binder) {
    return binder.bindOrCreate("saltmill", Settings.class);
  }

  public int workerCount() {
    return workers != null
        ? workers
        : (int) Math.min(Runtime.getRuntime().availableProcessors(), Cgroup.OURS.cores());
  }

  /**
   * Memory for hashing outside the heap: unless set, the container's limit less heap and overhead.
   */
  public long nativeBudgetBytes() {
    long bytes;
    if (memoryBudget != null) {
      bytes = memoryBudget.toBytes();
    } else {
      var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
      long limit = Math.min(system.getTotalMemorySize(), Cgroup.OURS.memoryBytes());
      bytes =
          limit
              - Runtime.getRuntime().maxMemory()
              - OVERHEAD_BYTES
              - (pepper.usesToken() ? TOKEN_PROCESS_BYTES : 0);
    }
    if (bytes < 1 << 20) {
      throw new IllegalArgumentException(
          "no memory is left for hashing beside the heap; lower -Xmx, add memory, or set"
              + " SALTMILL_MEMORY_BUDGET");
    }
    return bytes;
  }

  /** Memory for the hashes that Java engines serve. The rest of the heap is for requests. */
  public long heapBudgetBytes() {
    return Runtime.getRuntime().maxMemory() / 2;
  }

  /** The library as these settings describe it. */
  public SaltmillBuilder library() {
    SaltmillBuilder builder = libraryWithoutPepper();
    pepper.load(this::keystore).ifPresent(builder::pepper);
    return builder;
  }

  /** The pepper keystore. If it has custodians, this asks for their passwords. */
  public Keystore keystore() {
    return pepper
        .vault()
        .map(
            vault ->
                pepper.keystore(
                    Quorum.gather(vault, pepper.unlockBy(), libraryWithoutPepper().build())))
        .orElseGet(pepper::keystoreByPassword);
  }

  public SaltmillBuilder libraryWithoutPepper() {
    long budget = nativeBudgetBytes();
    long hashMemory = Math.min(limits.hashMemory().toBytes(), budget / 2);
    SaltmillBuilder builder =
        Saltmill.builder()
            .limits(
                new Limits(
                    limits.passwordBytes(),
                    limits.hashChars(),
                    hashMemory,
                    Limits.DEFAULT.heapBytes(),
                    limits.hashWork()))
            .memoryBudget(budget)
            .providers(providers)
            .kernel(kernel)
            .requireNative(requireNative)
            .research(researchEnabled)
            .plugIns(plugins.loader(dataDir), plugins.settings());
    profiles.forEach(builder::profile);

    argon2Secrets.forEach(pair -> addSecret(builder, pair));
    return builder;
  }

  private static void addSecret(SaltmillBuilder builder, String pair) {
    String[] parts = pair.split(":", -1);
    String base64 = "(?=.)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?";
    if (parts.length != 2 || !parts[0].matches(base64) || !parts[1].matches(base64)) {
      throw new IllegalArgumentException(
          "each of SALTMILL_ARGON2_SECRETS must be keyid:secret, both in Base64, with commas"
              + " between them");
    }
    builder.argon2Secret(StrictBase64.decode(parts[0]), StrictBase64.decode(parts[1]));
  }

  @Override
  public String toString() {
    return "Settings[hidden]";
  }
}
