package dev.saltmill;

import static java.util.Objects.requireNonNull;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.catalog.Served;
import dev.saltmill.internal.formats.BuiltInFormats;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.provider.NativeProvider;
import dev.saltmill.scheme.SchemeProvider;
import java.security.Provider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Configures a {@link Saltmill}. Nothing is checked before {@link #build}. Not thread-safe. */
public final class SaltmillBuilder {
  private final Map<String, String> profiles = new HashMap<>(Profile.SHIPPED);
  private Limits limits = Limits.DEFAULT;
  private List<String> providerOrder = List.of();
  private long memoryBudgetBytes = NativeProvider.DEFAULT_BUDGET_BYTES;
  private @Nullable String kernel;
  private boolean requireNative;
  private boolean research;
  private @Nullable ClassLoader plugInLoader = Thread.currentThread().getContextClassLoader();
  private Map<String, String> plugInSettings = Map.of();
  private @Nullable Pepper pepper;
  private final Map<String, byte[]> secrets = new HashMap<>();

  SaltmillBuilder() {}

  /** Adds a {@link Profile}, or replaces one that ships: default, owasp, fips or relief. */
  public SaltmillBuilder profile(String name, String spec) {
    profiles.put(name, spec);
    return this;
  }

  /** Replaces {@link Limits#DEFAULT}. Lowering a limit locks out the stored hashes above it. */
  public SaltmillBuilder limits(Limits limits) {
    this.limits = limits;
    return this;
  }

  /** The providers to use, best first. By default: native, bouncy-castle, then any plug-ins. */
  public SaltmillBuilder providers(List<String> names) {
    this.providerOrder = List.copyOf(names);
    return this;
  }

  /** Idle native memory is released rather than let the total grow past this. By default 1 GiB. */
  public SaltmillBuilder memoryBudget(long bytes) {
    this.memoryBudgetBytes = bytes;
    return this;
  }

  /** Forces one of {@link NativeProvider#kernels}; null, the default, takes the fastest. */
  public SaltmillBuilder kernel(@Nullable String kernel) {
    this.kernel = kernel;
    return this;
  }

  /** Whether to refuse to start, instead of falling back, when the C core cannot serve Argon2id. */
  public SaltmillBuilder requireNative(boolean requireNative) {
    this.requireNative = requireNative;
    return this;
  }

  /** Whether plug-ins' research schemes are on. */
  public SaltmillBuilder research(boolean research) {
    this.research = research;
    return this;
  }

  /**
   * Where to look for plug-ins, by default the thread's context class loader, and their settings.
   */
  public SaltmillBuilder plugIns(ClassLoader loader, Map<String, String> settings) {
    this.plugInLoader = loader;
    this.plugInSettings = Map.copyOf(settings);
    return this;
  }

  /** Peppers stored hashes. By default there is no pepper. */
  public SaltmillBuilder pepper(Pepper pepper) {
    this.pepper = pepper;
    return this;
  }

  /** Adds the secret of imported Argon2 hashes whose keyid field decodes to this id. */
  public SaltmillBuilder argon2Secret(byte[] keyId, byte[] secret) {
    secrets.put(Syntax.base64(keyId), secret.clone());
    return this;
  }

  /**
   * Checks the configuration and builds.
   *
   * @throws SaltmillException if a profile is unusable, or the native core is required but absent
   * @throws IllegalArgumentException if a provider or kernel is unknown, or a plug-in is faulty
   */
  public Saltmill build() {
    var catalog = new Catalog(orderedProviders(), research);
    var formats = new Formats(catalog, BuiltInFormats.with(found(Format.class)));
    var pricing = new Pricing(catalog, limits);
    var parsed = new TreeMap<String, Profile>();
    profiles.forEach(
        (name, spec) ->
            parsed.put(name, parse(name, spec, !spec.equals(Profile.SHIPPED.get(name)), pricing)));
    Profile usual = requireNonNull(parsed.get(Profile.DEFAULT));
    usual.checkFitForDefault();
    parsed.put(
        Profile.RELIEF,
        parse(Profile.RELIEF, usual.reliefSpec(profiles.get(Profile.RELIEF)), false, pricing));
    if (requireNative) {
      checkNative(catalog.serve(Argon2.ID.id()));
    }
    return new Saltmill(
        pricing,
        new Peppering(formats, pepper, null, null),
        new Secrets(secrets, pepper),
        Collections.unmodifiableSortedMap(parsed),
        usual);
  }

  private static Profile parse(String name, String spec, boolean configured, Pricing pricing) {
    Profile profile = Profile.read("the profile " + name, spec, pricing.catalog());
    try {
      // A small machine may be unable to run a shipped profile that it never uses.
      if (name.equals(Profile.DEFAULT) || configured) {
        pricing.checked(profile.newLayers(), Pricing.ORDINARY_PASSWORD_BYTES, "it");
      }
      return profile;
    } catch (SaltmillException e) {
      throw Profile.unusable("the profile " + name, spec, e);
    }
  }

  private static void checkNative(Served argon2id) {
    if (!argon2id.provider().equals(NativeProvider.NAME)) {
      List<String> reasons = argon2id.passedOver();
      throw new SaltmillException(
          Reason.UNSUPPORTED_SCHEME,
          "the native core is required, but "
              + (reasons.isEmpty()
                  ? "it is not first in the provider order"
                  : String.join("; ", reasons)));
    }
  }

  private List<Provider> orderedProviders() {
    var known = new LinkedHashMap<String, Provider>();
    known.put(NativeProvider.NAME, new NativeProvider(memoryBudgetBytes, kernel));
    known.put(JavaProvider.NAME, new JavaProvider());
    found(SchemeProvider.class)
        .forEach(plugIn -> known.putIfAbsent(plugIn.getName(), plugIn.configured(plugInSettings)));
    var ordered = new ArrayList<Provider>();
    for (String name : providerOrder.isEmpty() ? known.keySet() : providerOrder) {
      Provider provider = known.get(name);
      if (provider == null) {
        throw new IllegalArgumentException(
            "there is no provider " + name + "; choose from " + known.keySet());
      }
      ordered.add(provider);
    }
    return ordered;
  }

  private <T> List<T> found(Class<T> type) {
    try {
      return ServiceLoader.load(type, plugInLoader).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new IllegalArgumentException(
          "a plug-in cannot be loaded ("
              + e
              + (e.getCause() == null ? "" : ": " + e.getCause())
              + "); rebuild it for this Saltmill and Java, or remove it");
    }
  }
}
