package dev.saltmill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.NormalForm;
import dev.saltmill.scheme.Setting;
import java.util.Collection;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells which hashes Saltmill may have made itself. A bare hash has no mark of its maker, so that
 * other libraries can read it, and the profiles are all that there is to go by.
 *
 * @param current the view's profile, which may have no name
 */
record OwnHashes(Collection<Profile> named, Profile current) {
  /** Whether a profile may have written this base bare, now or before its cost was changed. */
  boolean mayInclude(Base base) {
    Setting setting = base.setting();
    return profiles()
        .filter(profile -> profile.normalForm() == NormalForm.NONE && !profile.hasRelief())
        .anyMatch(
            profile -> profile.isShipped() ? profile.makes(setting) : profile.makesKindOf(setting));
  }

  /** Whether a base is in every way what a profile makes, so that its password had no NUL. */
  boolean include(Base base) {
    byte[] salt = base.setting().salt();
    // Werkzeug's hashes differ from ours only in that their salts are text.
    boolean text =
        IntStream.range(0, salt.length)
            .allMatch(i -> salt[i] > 0 && Character.isLetterOrDigit(salt[i]));
    return base.dialect() == null
        && !text
        && profiles().anyMatch(profile -> profile.makes(base.setting()));
  }

  /**
   * Whether its Argon2 salt is text, as PHP's are. Of Saltmill's random ones, fewer than one in
   * 10^9 would pass for that.
   */
  static boolean hasTextSalt(Base base) {
    return base.setting().scheme().startsWith("argon2")
        && new String(base.setting().salt(), ISO_8859_1).matches("[A-Za-z0-9./+]+");
  }

  private Stream<Profile> profiles() {
    return Stream.concat(named.stream(), Stream.of(current));
  }
}
