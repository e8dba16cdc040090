package dev.saltmill;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.stored.Envelope;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.scheme.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * How a framework writes an Argon2id hash, so that it reads the string with Saltmill gone.
 *
 * <pre>{@code
 * String stored = Spelling.DJANGO.spell(saltmill, saltmill.hash(password));
 * }</pre>
 *
 * <p>A hash is respelled only if the framework would give the same verdicts. Any other stays as it
 * is, with its prefix. Nothing is ever wrapped or peppered, and Saltmill reads every spelling.
 */
public enum Spelling {
  /** {@code argon2$argon2id$...}, for Django's {@code Argon2PasswordHasher}. */
  DJANGO("django-.*", "argon2"),
  /** <code>{argon2}$argon2id$...</code>, for Spring Security's delegating encoder. */
  SPRING("spring-.*", "{argon2}", "{argon2@SpringSecurity_v5_8}"),
  /** {@code $argon2id$...}, the PHC string that PHP, Ruby and Node libraries read. */
  PLAIN("bcrypt|argon2id?", "");

  /** Not every library takes an older version or a shorter tag: libsodium takes neither. */
  private static final long VERSION = 19;

  private static final int LEAST_TAG_BYTES = 16;

  private final String ownFormats;

  /** What the framework puts before the PHC string. The first is the one to write. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> marks;

  Spelling(String ownFormats, String... marks) {
    this.ownFormats = ownFormats;
    this.marks = List.of(marks);
  }

  /** Its name on the command line, such as {@code django}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * The hash in this spelling if it can be, and otherwise the string that was given.
   *
   * @throws dev.saltmill.error.SaltmillException if the string cannot be read
   */
  public String spell(Saltmill saltmill, String hash) {
    return plan(saltmill, saltmill.read(hash)).job().run().hash();
  }

  /** Plans {@link #spell}. A peppered hash stays as it is, so no key is needed. */
  public UpgradePlan plan(Saltmill saltmill, StoredHash stored) {
    String result = respelled(saltmill, stored).orElse(stored.text());
    var upgrade = new Upgrade(result, !result.equals(stored.text()));
    return new UpgradePlan(upgrade.changed(), result.length(), Job.light(() -> upgrade));
  }

  /**
   * As {@link #plan}, but any pepper comes off first, even from a hash that cannot be respelled.
   * The job needs the pepper's key and context.
   */
  public UpgradePlan planRemovePepper(Saltmill saltmill, StoredHash stored) {
    if (stored.pepperKey().isEmpty()) {
      // The library's own plan would record format options, in a string that only Saltmill reads.
      return plan(saltmill, stored);
    }
    return isPortable(stored.layers())
        ? marked(saltmill, stored)
        : saltmill.planRemovePepper(stored);
  }

  /** Why the stock framework could not take over this hash as it stands; empty if it could. */
  public Set<Dependence> dependences(Saltmill saltmill, StoredHash stored) {
    Set<Dependence> all = Dependence.of(saltmill, stored);
    if (stored.isLocked() || all.stream().anyMatch(reason -> reason != Dependence.PREFIX)) {
      return all;
    }
    if (!isPortable(stored.layers())) {
      if (!isInOwnFormat(stored)) {
        all.add(Dependence.OTHER_FORMAT);
      }
    } else if (all.isEmpty() && respelled(saltmill, stored).isPresent()) {
      all.add(Dependence.SPELLING);
    }
    return all;
  }

  /** Nothing if the string is to stay as it is. */
  private Optional<String> respelled(Saltmill saltmill, StoredHash stored) {
    if (stored.isLocked() || stored.pepperKey().isPresent()) {
      return Optional.empty();
    }
    if (!isPortable(stored.layers())) {
      // Spring's delegating encoder keeps its own old strings behind Saltmill's prefix.
      Envelope envelope = Envelope.open(stored.text());
      return this == SPRING && !envelope.prefix().isEmpty() && isInOwnFormat(stored)
          ? Optional.of(envelope.content())
          : Optional.empty();
    }
    String spelled = marked(saltmill, stored).job().run().hash();
    String phc = spelled.substring(marks.get(0).length());
    // A CHAR column would pad the new string as it did the old, run after run.
    String text = stored.text().replaceFirst(" +\\z", "");
    return marks.stream().anyMatch(mark -> text.equals(mark + phc))
        ? Optional.empty()
        : Optional.of(spelled);
  }

  /** Writes the prescribed PHC string after this framework's mark, with no prefix or pepper. */
  private UpgradePlan marked(Saltmill saltmill, StoredHash stored) {
    // A hash that does not describe itself is always written afresh.
    var found = new Formats.Found(stored.content(), stored.format(), false);
    UpgradePlan phc = saltmill.planRemovePepper(new StoredHash(stored.text(), "", found));
    String mark = marks.get(0);
    return new UpgradePlan(
        true,
        mark.length() + phc.length(),
        phc.job().map(upgrade -> new Upgrade(mark + upgrade.hash(), true)));
  }

  /** Whether it is Argon2id of the password and the salt alone, as every library computes it. */
  private static boolean isPortable(Layers layers) {
    Setting setting = layers.base().setting();
    return layers.wraps().isEmpty()
        && !layers.relief()
        && layers.base().isPlain()
        && layers.base().isForClients()
        && setting.scheme().equals(Argon2.ID.id())
        && setting.parameters().get("v") == VERSION
        && setting.outputBytes() >= LEAST_TAG_BYTES;
  }

  /** Whether what follows any prefix is the framework's own kind of string, with no options. */
  private boolean isInOwnFormat(StoredHash stored) {
    Envelope envelope = Envelope.open(stored.text());
    Setting setting = stored.layers().base().setting();
    return stored.format().matches(ownFormats)
        && stored.found().describesItself()
        && setting.keyId().length + setting.associatedData().length == 0
        && stored.text().trim().equals(envelope.prefix() + envelope.content());
  }
}
