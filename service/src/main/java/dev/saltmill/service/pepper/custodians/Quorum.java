package dev.saltmill.service.pepper.custodians;

import dev.saltmill.Saltmill;
import dev.saltmill.service.common.PasswordPrompt;
import java.util.HashMap;
import java.util.List;

/** Opens the vault at a terminal, for a command. */
public final class Quorum {
  private Quorum() {}

  /** Asks for these custodians' passwords, or for the recovery key. */
  public static Secrets gather(CustodiansFile vault, List<String> names, Saltmill saltmill) {
    if (names.equals(List.of(Custodian.RECOVERY))) {
      return vault
          .recover(PasswordPrompt.next("Recovery key", false))
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "the recovery key is wrong; it is the one that the last 'custodians init'"
                          + " printed"));
    }
    List<Custodian> present = names.stream().distinct().map(vault::custodian).toList();
    if (present.size() < vault.threshold()) {
      throw new IllegalArgumentException(
          "the pepper is locked; name %s of %s, or %s, in SALTMILL_PEPPER_UNLOCK_BY"
              .formatted(vault.threshold(), vault.names(), Custodian.RECOVERY));
    }
    var keys = new HashMap<String, String>();
    present.forEach(
        one ->
            keys.put(
                one.name(),
                saltmill.prove(
                    PasswordPrompt.next("Password of " + one.name(), false), one.derivation())));
    return vault
        .open(keys)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a password is wrong, and nothing can tell which; all of you try again"));
  }
}
