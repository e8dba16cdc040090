package dev.saltmill.service.callers;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.Saltmill;
import dev.saltmill.Tenant;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.settings.CallerSettings;
import dev.saltmill.service.settings.Settings;
import io.github.bucket4j.TimeMeter;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Every configured caller, by the digests of its keys. */
public final class Callers {
  /** The name and tenant of the key with every right. */
  public static final String DEFAULT = "default";

  private final Map<String, Caller> byDigest = new HashMap<>();
  private final StringJoiner whereabouts = new StringJoiner("; ");

  private final boolean bindTenant;

  public Callers(Settings settings, Saltmill saltmill) {
    this.bindTenant = settings.pepper().bindTenant();
    var everyRight =
        new Caller(
            DEFAULT,
            DEFAULT,
            EnumSet.allOf(Right.class),
            viewOf(DEFAULT, saltmill),
            Optional.empty());
    String key = requireNonNullElse(settings.apiKey(), "").strip();
    if (!key.isEmpty()) {
      add(ApiKeyAuthenticator.digest(key), everyRight);
      whereabouts.add("set by SALTMILL_API_KEY");
    } else if (settings.callers().isEmpty()) {
      Path file = Path.of(settings.dataDir(), "api-key").toAbsolutePath().normalize();
      add(ApiKeyAuthenticator.digest(ApiKeys.fromFile(file)), everyRight);
      whereabouts.add("in " + file);
    }
    if (!settings.callers().isEmpty()) {
      settings.callers().forEach((name, configured) -> add(name, configured, saltmill));
      whereabouts.add(
          "configured for " + String.join(", ", new TreeSet<>(settings.callers().keySet())));
    }
  }

  public Authenticator authenticator() {
    return new ApiKeyAuthenticator(Map.copyOf(byDigest));
  }

  public Set<String> names() {
    return byDigest.values().stream().map(Caller::name).collect(Collectors.toSet());
  }

  /** Where the keys are, for the operator. */
  public String whereabouts() {
    return whereabouts.toString();
  }

  private void add(String name, CallerSettings configured, Saltmill saltmill) {
    try {
      List<String> digests = configured.keys();
      if (digests.isEmpty()
          || digests.size() > 2
          || !digests.stream().allMatch(ApiKeys.DIGEST.asMatchPredicate())) {
        throw new IllegalArgumentException(
            "keys must be one or two digests, as 'saltmill keys api' prints them");
      }
      String tenant = requireNonNullElse(configured.tenant(), name);
      Subject.checkTenant(tenant);
      saltmill.withProfile(configured.profile()).profile().checkFitForDefault();
      var caller =
          new Caller(
              name,
              tenant,
              configured.rights().stream()
                  .map(Right::named)
                  .collect(Collectors.toUnmodifiableSet()),
              viewOf(tenant, saltmill.withProfile(configured.profile())),
              Optional.ofNullable(configured.quotaWork())
                  .map(
                      work ->
                          new Quota(
                              work, configured.quotaPeriod(), TimeMeter.SYSTEM_MILLISECONDS)));
      digests.forEach(digest -> add(digest, caller));
    } catch (IllegalArgumentException | SaltmillException e) {
      throw new IllegalArgumentException("saltmill.callers." + name + ": " + e.getMessage());
    }
  }

  private Saltmill viewOf(String tenant, Saltmill saltmill) {
    return new Tenant(tenant, bindTenant).view(saltmill);
  }

  private void add(String digest, Caller caller) {
    Caller other = byDigest.put(digest, caller);
    if (other != null) {
      throw new IllegalArgumentException(
          "one of its keys is also given for " + other.name() + "; make a new one");
    }
  }
}
