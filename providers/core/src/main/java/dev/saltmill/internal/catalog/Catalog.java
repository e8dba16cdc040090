package dev.saltmill.internal.catalog;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.nativecore.NativeEngines;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.provider.NativeProvider;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Offer;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.SchemeProvider;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Gives each scheme to the first provider that passes its known-answer test. A scheme is tested on
 * first use, so that a short-lived program pays only for what it runs.
 */
public final class Catalog {
  private final List<Provider> providers;
  private final SortedMap<String, Scheme> definitions = new TreeMap<>();
  private final Map<String, Served> served = new ConcurrentHashMap<>();

  /** Makes a catalog that prefers providers in the order given. */
  public Catalog(List<Provider> providers, boolean research) {
    this.providers = List.copyOf(providers);
    // Built-in definitions come first, so a plug-in cannot set its own test or price for Argon2.
    Stream.concat(Stream.of(new JavaProvider()), providers.stream())
        .flatMap(provider -> provider.getServices().stream())
        .filter(service -> service.getType().equals(SchemeProvider.SERVICE_TYPE))
        .map(service -> offerOf(service).scheme())
        .filter(scheme -> research || scheme.standing() != Standing.RESEARCH)
        .forEach(scheme -> definitions.putIfAbsent(scheme.id(), scheme));
  }

  /** The ids of the schemes that some provider offers. */
  public List<String> offered() {
    return definitions.keySet().stream()
        .filter(
            id ->
                providers.stream()
                    .anyMatch(p -> p.getService(SchemeProvider.SERVICE_TYPE, id) != null))
        .toList();
  }

  public Scheme scheme(String id) {
    Scheme scheme = id.equals(RecipeValue.ID) ? RecipeValue.SERVED.scheme() : definitions.get(id);
    if (scheme == null) {
      throw new SaltmillException(
          Reason.UNSUPPORTED_SCHEME,
          "there is no scheme "
              + id
              + " here; check its spelling, or install and enable its plug-in");
    }
    return scheme;
  }

  public Setting validate(Setting setting) {
    return setting.validFor(scheme(setting.scheme()));
  }

  public Served serve(String id) {
    return id.equals(RecipeValue.ID)
        ? RecipeValue.SERVED
        : served.computeIfAbsent(id, this::choose);
  }

  private Served choose(String id) {
    Scheme scheme = scheme(id);
    var passedOver = new ArrayList<String>();
    for (Provider provider : providers) {
      Provider.Service service = provider.getService(SchemeProvider.SERVICE_TYPE, id);
      if (service != null) {
        Engine engine = offerOf(service).engine();
        if (scheme.knownAnswer().isGivenBy(scheme, engine)) {
          return new Served(scheme, engine, provider.getName(), List.copyOf(passedOver));
        }
        passedOver.add(provider.getName() + " failed the known-answer test");
      } else if (provider instanceof NativeProvider && NativeEngines.has(id)) {
        NativeProvider.unavailableBecause().ifPresent(passedOver::add);
      }
    }
    passedOver.add("add one that does to the provider order");
    throw new SaltmillException(
        Reason.UNSUPPORTED_SCHEME,
        "no provider serves " + id + ": " + String.join("; ", passedOver));
  }

  private static Offer offerOf(Provider.Service service) {
    try {
      return (Offer) service.newInstance(null);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("the provider " + service.getProvider() + " is broken", e);
    }
  }
}
