package dev.saltmill.service.pepper.custodians;

import dev.saltmill.Saltmill;
import java.util.HashMap;
import java.util.List;

/** Opens the custodians' file at a terminal, for a command. */
public record QuorumPrompt(Saltmill saltmill, Terminal terminal) {
  /** Asks for these custodians' passwords, or for the recovery key. */
  public QuorumSecrets gather(CustodiansFile file, List<String> names) {
    if (names.equals(List.of(Custodian.RECOVERY))) {
      return file.recover(terminal.ask("Recovery key", false))
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "the recovery key is wrong; it is the one that the last 'custodians init'"
                          + " printed"));
    }
    List<Custodian> present = names.stream().distinct().map(file::custodian).toList();
    if (present.size() < file.threshold()) {
      throw new IllegalArgumentException(
          "the pepper is locked; name %s of %s, or %s, in SALTMILL_PEPPER_UNLOCK_BY"
              .formatted(file.threshold(), file.names(), Custodian.RECOVERY));
    }
    var keys = new HashMap<String, String>();
    present.forEach(
        one ->
            keys.put(
                one.name(),
                saltmill.prove(
                    terminal.ask("Password of " + one.name(), false), one.derivation())));
    return file.open(keys)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a password is wrong, and nothing can tell which; all of you try again"));
  }
}
