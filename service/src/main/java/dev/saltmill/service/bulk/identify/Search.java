package dev.saltmill.service.bulk.identify;

import dev.saltmill.FormatInfo;
import dev.saltmill.Job;
import dev.saltmill.Password;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.Verdict;
import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.common.CommandException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries candidates in rounds, from the cheap and plain to the dear and odd, and stops after the
 * first round in which any matches. Only the library's verdict makes a match.
 */
final class Search {
  /** The work of reading a candidate's options and recipe. */
  private static final int READING = 100;

  private final Saltmill saltmill;
  private final Account account;
  private final Password password;
  private final Allowance allowance;
  private final Set<Arguments> tried = new HashSet<>();
  private @Nullable StoredHash asItSays;
  private @Nullable String refusal;

  /**
   * What a search found.
   *
   * @param matches the plainest first
   * @param format what the string says that it is, if anything
   * @param refusal why the library does not read the string as it is, or could not run a candidate
   * @param cutShort whether the bound left candidates untried
   */
  record Result(
      List<Arguments> matches,
      @Nullable String format,
      @Nullable String refusal,
      long candidates,
      boolean cutShort) {}

  private record Trial(Arguments arguments, Job<Verdict> job) {
    long work() {
      return job.demand().cost().work();
    }
  }

  private Search(Saltmill saltmill, Account account, Password password, Allowance allowance) {
    this.saltmill = saltmill;
    this.account = account;
    this.password = password;
    this.allowance = allowance;
  }

  static Result run(Saltmill saltmill, Account account, int seconds) {
    try (Password password = Password.of(account.password())) {
      // Refuses a password that is too long, which every candidate would otherwise do in silence.
      saltmill.planVerify(password, StoredHash.ABSENT);
      return new Search(saltmill, account, password, new Allowance(seconds)).run();
    }
  }

  private Result run() {
    readAsItIs();
    List<Arguments> matches = matching(formats());
    Iterator<Supplier<Stream<Arguments>>> rounds = recipeRounds().iterator();
    while (matches.isEmpty() && rounds.hasNext()) {
      matches = matching(trials(rounds.next().get()));
    }
    return new Result(
        matches,
        asItSays == null ? null : asItSays.format(),
        refusal,
        allowance.candidates(),
        allowance.ranOut());
  }

  private void readAsItIs() {
    try {
      asItSays = saltmill.read(account.hash());
    } catch (SaltmillException e) {
      if (e.reason() == Reason.MALFORMED_HASH) {
        refusal = e.getMessage();
      } else if (e.reason() != Reason.UNRECOGNIZED_HASH) {
        throw e;
      }
      return;
    }
    if (asItSays.isLocked()) {
      throw new CommandException(
          "the hash is empty or a lock marker, which no password matches; choose another account");
    }
    if (asItSays.format().equals("saltmill") || asItSays.pepperKey().isPresent()) {
      throw new CommandException(
          "Saltmill wrote this hash, and it records its own format; test it with saltmill verify,"
              + " or choose an account that has not been upgraded");
    }
    // A hash that is over the limits is an error, and not a failure to match.
    saltmill.planVerify(password, asItSays);
  }

  private Stream<Trial> formats() {
    var candidates = new FormatCandidates(account);
    Stream<Arguments> named = FormatInfo.allOf(saltmill).stream().flatMap(candidates::of);
    return trials(Stream.concat(Stream.of(Arguments.NONE), named))
        .sorted(Comparator.comparingLong(Trial::work));
  }

  private List<Supplier<Stream<Arguments>>> recipeRounds() {
    var messages = new Messages(account);
    return Optional.ofNullable(asItSays)
        .map(stored -> saltmill.inspect(stored).layers().get(0))
        .filter(layer -> layer.dialect() == null)
        .flatMap(layer -> FamilyCandidates.of(messages, layer.scheme()))
        .map(FamilyCandidates::rounds)
        .or(() -> Target.in(account).map(target -> rounds(messages, target)))
        .orElse(List.of());
  }

  private List<Supplier<Stream<Arguments>>> rounds(Messages messages, Target target) {
    var digests = new DigestCandidates(messages, target, allowance);
    var loops = new LoopCandidates(messages, target, allowance);
    var keys = new KeyCandidates(account, messages, target, allowance);
    return List.of(
        () -> digests.ofOddness(0),
        () -> digests.ofOddness(1),
        () -> loops.upTo(100, 0),
        () -> keys.pbkdf2(2_048),
        () -> digests.ofOddness(2),
        () -> keys.pbkdf2(20_000),
        () -> loops.upTo(5_000, 0),
        () -> loops.upTo(100, 1),
        () -> keys.memoryHard(KeyCandidates.LIGHT_COSTS),
        () -> keys.pbkdf2(150_000),
        () -> keys.pbkdf2OfOtherPasswords(10_000),
        () -> keys.memoryHard(KeyCandidates.HEAVY_COSTS),
        () -> digests.ofOddness(3),
        () -> keys.pbkdf2(1_300_000),
        () -> loops.upTo(100_000, 0),
        () -> loops.upTo(5_000, 1));
  }

  private Stream<Trial> trials(Stream<Arguments> candidates) {
    return candidates
        .takeWhile(arguments -> allowance.spend(READING))
        .flatMap(arguments -> plan(arguments).stream());
  }

  private Optional<Trial> plan(Arguments arguments) {
    try {
      StoredHash stored =
          saltmill.read(account.hash(), arguments.format(), arguments.optionsFor(account));
      return isOwnReading(arguments, stored) && tried.add(arguments)
          ? Optional.of(new Trial(arguments, saltmill.planVerify(password, stored)))
          : Optional.empty();
    } catch (SaltmillException e) {
      // Most candidates do not fit the string at all.
      if (e.reason() == Reason.COST_OVER_LIMIT) {
        refusal = e.getMessage();
      }
      return Optional.empty();
    }
  }

  /** A string that describes itself is read that way under any name, which proves nothing. */
  private boolean isOwnReading(Arguments arguments, StoredHash stored) {
    String name = arguments.format();
    return name == null
        || (stored.format().equals(name)
            && (asItSays == null
                || !asItSays.format().equals(name)
                || !arguments.options().isEmpty()));
  }

  private List<Arguments> matching(Stream<Trial> trials) {
    return trials
        .filter(trial -> allowance.spend(trial.work()) && trial.job().run().valid())
        .map(Trial::arguments)
        .sorted(
            Comparator.comparing((Arguments arguments) -> arguments.format() != null)
                .thenComparingInt(arguments -> arguments.options().size())
                .thenComparingInt(arguments -> arguments.recipe().length()))
        .toList();
  }
}
