package dev.saltmill.provider;

import dev.saltmill.internal.nativecore.Argon2Native;
import dev.saltmill.internal.nativecore.Kernel;
import dev.saltmill.internal.nativecore.MemoryPool;
import dev.saltmill.internal.nativecore.NativeLibrary;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.scheme.SchemeProvider;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Argon2 on Saltmill's C core. Where that is not available it offers nothing, and says why. */
public final class NativeProvider extends SchemeProvider {
  public static final String NAME = "native";

  /** How much working memory is kept for reuse unless the caller says otherwise. */
  public static final long DEFAULT_BUDGET_BYTES = 1L << 30;

  private static final long serialVersionUID = 1;
  private static final Duration KEEP_IDLE_MEMORY = Duration.ofSeconds(30);

  /** Uses the fastest kernel that the processor can run. */
  public NativeProvider() {
    this(DEFAULT_BUDGET_BYTES, null);
  }

  /**
   * Makes a provider with its own pool of working memory.
   *
   * @param budgetBytes idle memory is released rather than let the pool grow past this
   * @param kernel one of {@link #kernels}, or null for the fastest
   */
  public NativeProvider(long budgetBytes, @Nullable String kernel) {
    super(NAME, "1", "Saltmill's native Argon2");
    List<Kernel> available = Kernel.available();
    if (available.isEmpty()) {
      return;
    }
    Kernel chosen =
        available.stream()
            .filter(candidate -> kernel == null || candidate.id().equals(kernel))
            .max(Comparator.naturalOrder())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the kernel " + kernel + " cannot run here; choose from " + kernels()));
    var pool = new MemoryPool(budgetBytes, KEEP_IDLE_MEMORY);
    for (Argon2 variant : Argon2.values()) {
      offer(variant, new Argon2Native(variant, chosen, pool));
    }
  }

  /** The kernels that can run here, slowest first. */
  public static List<String> kernels() {
    return Kernel.available().stream().map(Kernel::id).toList();
  }

  /** Cause and remedy, if the C core is not available. */
  public static Optional<String> unavailableBecause() {
    return NativeLibrary.failure();
  }
}
