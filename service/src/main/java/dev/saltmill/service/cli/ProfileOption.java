package dev.saltmill.service.cli;

import dev.saltmill.Profile;
import dev.saltmill.Saltmill;
import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.settings.Settings;
import picocli.CommandLine.Option;

/** The {@code --profile} option. */
public final class ProfileOption {
  @Option(
      names = "--profile",
      paramLabel = "PROFILE",
      description =
          "The target: default, owasp, fips, relief, a configured name, or a value such as"
              + " argon2id:m=65536,t=3,p=1.")
  private String profile = Profile.DEFAULT;

  /** The library, working towards the chosen profile. */
  public Saltmill library(Settings settings) {
    if (!profile.contains(":")) {
      return Library.builder(settings).build().withProfile(profile);
    }
    // In place of the default, which a small machine may be unable to run; but no research scheme
    // may be one.
    return settings.researchEnabled()
        ? Library.builder(settings).build().withTarget(profile)
        : Library.builder(settings).profile(Profile.DEFAULT, profile).build();
  }
}
