package dev.saltmill.internal.stored;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.util.Map;
import java.util.regex.Pattern;

/** Says why no format reads a string, where its label shows that. */
final class Unrecognized {
  private static final Map<Pattern, String> BY_LABEL =
      Map.of(
          label("PLAIN|CLEAR|CLEARTEXT|PLAIN-TRUNC|NOOP|BASE64"),
          "this is a password in plain text, and not a hash; take off its label, decode it if the"
              + " label says so, and hash it",
          label("AES(?:128|256)?|3?DES|RC4|BLOWFISH"),
          "this is an encrypted password, and not a hash; have the old system decrypt it, and hash"
              + " the result",
          label("SASL|KERBEROS|K5KEY|UNIX|RADIUS|TOTP[0-9]+(?:ANDPW)?"),
          "this is not a hash: the old system had another service, or a one-time code, check the"
              + " sign-in; import that service's hash, or reset the password");

  private Unrecognized() {}

  private static Pattern label(String names) {
    return Pattern.compile("(?i)\\{(?:" + names + ")(?:\\.(?:HEX|B64|BASE64))?\\}");
  }

  static SaltmillException refusal(String text) {
    return new SaltmillException(
        Reason.UNRECOGNIZED_HASH,
        BY_LABEL.entrySet().stream()
            .filter(entry -> entry.getKey().matcher(text).lookingAt())
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(
                "the hash is in no known format; check that it was stored whole, and name the"
                    + " format of one that does not describe itself"));
  }
}
