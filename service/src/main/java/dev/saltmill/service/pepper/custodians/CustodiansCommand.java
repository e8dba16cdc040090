package dev.saltmill.service.pepper.custodians;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.Challenge;
import dev.saltmill.Saltmill;
import dev.saltmill.service.assembly.Library;
import dev.saltmill.service.common.PasswordPrompt;
import dev.saltmill.service.common.PrivateFiles;
import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.pepper.keystore.KeystoreFile;
import dev.saltmill.service.settings.PepperSettings;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code saltmill custodians}. */
@Command(
    name = "custodians",
    header = "Splits the pepper keystore's password among people, so that it is on no disk.",
    description =
        "Their file is SALTMILL_PEPPER_CUSTODIANS. Passwords come from prompts, or one a line from"
            + " standard input. See docs/custodians.md.")
public final class CustodiansCommand {
  private static final int SHORTEST_PASSWORD = 12;

  private final Supplier<Settings> settings;

  public CustodiansCommand(Supplier<Settings> settings) {
    this.settings = settings;
  }

  @Command(
      name = "init",
      header = "Enrols custodians, and prints the recovery key.",
      description = {
        "Opens the keystore with SALTMILL_PEPPER_PASSWORD or, if it has custodians already, through"
            + " SALTMILL_PEPPER_UNLOCK_BY. A PKCS#12 file gets a new, random password.",
        "",
        "  saltmill custodians init --threshold 2 alice bob carol",
        ""
      })
  int init(
      @Option(
              names = "--threshold",
              required = true,
              paramLabel = "K",
              description = "How many it takes to unlock.")
          int threshold,
      @CommandLine.Parameters(paramLabel = "NAME", arity = "1..*", description = "The custodians.")
          List<String> names)
      throws IOException {
    Settings loaded = settings.get();
    return alone(fileOf(loaded), () -> enrolAll(loaded, threshold, names));
  }

  private static int enrolAll(Settings loaded, int threshold, List<String> names)
      throws IOException {
    Path file = fileOf(loaded);
    CustodiansFile.checkSize(threshold, names.size());
    require(
        names.stream().map(Custodian::checkName).distinct().count() == names.size(),
        "name each custodian once");
    Saltmill saltmill = Library.withoutPepper(loaded).build();
    PepperSettings pepper = loaded.pepper();
    Keystore keystore = Files.exists(file) ? Library.keystore(loaded) : pepper.keystoreByPassword();
    keystore.keys();
    var derivations = new LinkedHashMap<String, Challenge>();
    var keys = new HashMap<String, String>();
    names.forEach(name -> enrol(name, saltmill, derivations, keys));
    String password = keystore instanceof KeystoreFile ? Secrets.random() : keystore.password();
    var secrets =
        new Secrets(
            Stream.of(password, keystore.password()).distinct().toList(), keys, Secrets.random());
    CustodiansFile.seal(threshold, derivations, secrets).write(file);
    System.out.println(secrets.recoveryKey());
    if (keystore instanceof KeystoreFile own) {
      own.changePassword(password);
    }
    System.err.println(
        "That is the recovery key. It unlocks alone and is not shown again: keep it offline. Unset"
            + " SALTMILL_PEPPER_PASSWORD, give every replica the keystore and "
            + file
            + ", and destroy older copies.");
    return 0;
  }

  @Command(
      name = "replace",
      header = "Replaces one custodian, or with the same name twice, their password.",
      description = {
        "A quorum must agree.",
        "",
        "  SALTMILL_PEPPER_UNLOCK_BY=alice,bob saltmill custodians replace carol dave",
        ""
      })
  int replace(
      @CommandLine.Parameters(paramLabel = "OLD", description = "Who leaves.") String leaving,
      @CommandLine.Parameters(paramLabel = "NEW", description = "Who takes their place.")
          String coming)
      throws IOException {
    Settings loaded = settings.get();
    return alone(fileOf(loaded), () -> replaceOne(loaded, leaving, coming));
  }

  private static int replaceOne(Settings loaded, String leaving, String coming) throws IOException {
    Path file = fileOf(loaded);
    CustodiansFile vault = CustodiansFile.read(file);
    Custodian old = vault.custodian(leaving);
    require(
        leaving.equals(Custodian.checkName(coming)) || !vault.names().contains(coming),
        coming + " is a custodian already");
    Saltmill saltmill = Library.withoutPepper(loaded).build();
    Secrets secrets = Quorum.gather(vault, loaded.pepper().unlockBy(), saltmill);
    var derivations = new LinkedHashMap<String, Challenge>();
    vault.custodians().stream()
        .filter(one -> !one.equals(old))
        .forEach(one -> derivations.put(one.name(), one.derivation()));
    var keys = new HashMap<>(secrets.keys());
    keys.remove(leaving);
    enrol(coming, saltmill, derivations, keys);
    CustodiansFile.seal(
            vault.threshold(),
            derivations,
            new Secrets(secrets.passwords(), keys, secrets.recoveryKey()))
        .write(file);
    System.out.println(
        "The custodians are "
            + derivations.keySet()
            + ". Give every replica "
            + file
            + ", and destroy older copies.");
    return 0;
  }

  @Command(
      name = "list",
      header = "Lists the custodians.",
      description = {"", "  saltmill custodians list", ""})
  int list() {
    CustodiansFile vault = CustodiansFile.read(fileOf(settings.get()));
    System.out.println("Any " + vault.threshold() + " of " + String.join(", ", vault.names()));
    return 0;
  }

  @Command(
      name = "unlock",
      header = "Gives a running replica one custodian's password.",
      description = {
        "The API key, which needs the admin right, is SALTMILL_API_KEY or the one in the data"
            + " folder.",
        "",
        "  saltmill custodians unlock alice --url https://replica-1:8080",
        ""
      })
  int unlock(
      @CommandLine.Parameters(
              paramLabel = "NAME",
              description = "A custodian, or 'recovery' for the recovery key.")
          String name,
      @Option(
              names = "--url",
              paramLabel = "URL",
              defaultValue = "http://127.0.0.1:8080",
              description = "The replica. Default: ${DEFAULT-VALUE}.")
          URI url)
      throws IOException, InterruptedException {
    var replica = new Replica(url, settings.get());
    UnlockState state =
        replica.unlock(
            name.equals(Custodian.RECOVERY)
                ? Map.of("recoveryKey", PasswordPrompt.next("Recovery key", false))
                : Map.of(
                    "custodian",
                    Custodian.checkName(name),
                    "password",
                    PasswordPrompt.next("Password of " + name, false)));
    if (state.failed()) {
      System.out.println(
          "Still locked: a password or key is wrong, and nothing can tell which. Each of you may"
              + " try again.");
      return 1;
    }
    System.out.println(
        state.unlocked()
            ? "Unlocked."
            : "Still locked: %s of %s have come (%s)."
                .formatted(
                    state.submitted().size(),
                    state.threshold(),
                    String.join(", ", state.submitted())));
    return 0;
  }

  private interface Change {
    int make() throws IOException;
  }

  /**
   * A change that read the file before another wrote it would put back a keystore password that is
   * gone.
   */
  private static int alone(Path file, Change change) throws IOException {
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

  private static void enrol(
      String name,
      Saltmill saltmill,
      Map<String, Challenge> derivations,
      Map<String, String> keys) {
    String password = PasswordPrompt.next("New password of " + name, true);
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

  private static Path fileOf(Settings settings) {
    require(
        !settings.pepper().custodians().isEmpty(),
        "set SALTMILL_PEPPER_CUSTODIANS to the path of the custodians' file");
    return Path.of(settings.pepper().custodians());
  }
}
