package dev.saltmill.service.pepper.custodians;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.Challenge;
import dev.saltmill.Saltmill;
import dev.saltmill.service.common.PrivateFiles;
import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.settings.PepperSettings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Changes who the custodians in a file are. */
public record Enrolment(Path file, Saltmill saltmill, Terminal terminal) {
  private static final int SHORTEST_PASSWORD = 12;

  private interface Change {
    CustodiansFile make() throws IOException;
  }

  public static Path fileOf(PepperSettings settings) {
    require(
        !settings.custodians().isEmpty(),
        "set SALTMILL_PEPPER_CUSTODIANS to the path of the custodians' file");
    return Path.of(settings.custodians());
  }

  /**
   * Puts these custodians in place of any others, and gives the keystore a random password if it
   * takes one.
   *
   * @param current asked once no other command can change its password
   * @param recoveryKey told before the old password stops working
   */
  public CustodiansFile enrolAll(
      int threshold, List<String> names, Supplier<Keystore> current, Consumer<String> recoveryKey)
      throws IOException {
    return alone(
        () -> {
          CustodiansFile.checkSize(threshold, names.size());
          require(
              names.stream().map(Custodian::checkName).distinct().count() == names.size(),
              "name each custodian once");
          Keystore keystore = current.get();
          keystore.keys();
          var derivations = new LinkedHashMap<String, Challenge>();
          var keys = new HashMap<String, String>();
          names.forEach(name -> enrol(name, derivations, keys));
          String password =
              keystore.canChangePassword() ? QuorumSecrets.random() : keystore.password();
          List<String> passwords = Stream.of(password, keystore.password()).distinct().toList();
          var secrets = new QuorumSecrets(passwords, keys, QuorumSecrets.random());
          CustodiansFile sealed = CustodiansFile.seal(threshold, derivations, secrets);
          sealed.write(file);
          recoveryKey.accept(secrets.recoveryKey());
          if (keystore.canChangePassword()) {
            keystore.changePassword(password);
          }
          return sealed;
        });
  }

  /** Replaces one custodian, if {@code quorum} agrees. The recovery key stays as it is. */
  public CustodiansFile replace(String leaving, String coming, List<String> quorum)
      throws IOException {
    return alone(
        () -> {
          CustodiansFile before = CustodiansFile.read(file);
          Custodian old = before.custodian(leaving);
          require(
              leaving.equals(Custodian.checkName(coming)) || !before.names().contains(coming),
              coming + " is a custodian already");
          QuorumSecrets secrets = new QuorumPrompt(saltmill, terminal).gather(before, quorum);
          var derivations = new LinkedHashMap<String, Challenge>();
          before.custodians().stream()
              .filter(one -> !one.equals(old))
              .forEach(one -> derivations.put(one.name(), one.derivation()));
          var keys = new HashMap<>(secrets.keys());
          keys.remove(leaving);
          enrol(coming, derivations, keys);
          CustodiansFile after =
              CustodiansFile.seal(
                  before.threshold(),
                  derivations,
                  new QuorumSecrets(secrets.passwords(), keys, secrets.recoveryKey()));
          after.write(file);
          return after;
        });
  }

  /**
   * A change that read the file before another wrote it would put back a keystore password that is
   * gone.
   */
  private CustodiansFile alone(Change change) throws IOException {
    Path lock = Path.of(PrivateFiles.real(file) + ".lock");
    if (Files.isSymbolicLink(file)) {
      // Not even the lock is made beside a link's target, unless that is the custodians' file.
      CustodiansFile.read(file);
    }
    try (FileChannel turn = PrivateFiles.open(lock)) {
      require(
          turn.tryLock() != null,
          "another command is changing the custodians; let it finish, or stop it");
      return change.make();
    }
  }

  private void enrol(String name, Map<String, Challenge> derivations, Map<String, String> keys) {
    String password = terminal.ask("New password of " + name, true);
    require(
        password.length() >= SHORTEST_PASSWORD,
        "a custodian's password needs "
            + SHORTEST_PASSWORD
            + " characters or more. Nothing was changed.");
    Challenge fresh = saltmill.withRelief().newChallenge();
    // Normalized, since they may type it on another keyboard.
    var derivation =
        new Challenge(
            fresh.mode(),
            fresh.scheme(),
            fresh.version(),
            fresh.m(),
            fresh.t(),
            fresh.p(),
            fresh.salt(),
            fresh.length(),
            "nfc");
    derivations.put(name, derivation);
    keys.put(name, saltmill.prove(password, derivation));
  }
}
