package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.Saltmill;
import dev.saltmill.service.bulk.Terminal;
import dev.saltmill.service.bulk.identify.Arguments.Origin;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Searches for the arguments that read a test account's hash, and says what it found. */
public final class Identify {
  /** The usual bound on a search, in seconds of one core. */
  public static final int USUAL_SECONDS = 60;

  private final Account account;
  private final Search.Result result;
  private final int seconds;
  private final PrintStream out;

  private Identify(Account account, Search.Result result, int seconds, PrintStream out) {
    this.account = account;
    this.result = result;
    this.seconds = seconds;
    this.out = out;
  }

  /** Returns whether anything matched. */
  public static boolean run(Saltmill saltmill, Account account, int seconds, Terminal terminal) {
    terminal.warn("Searching, with at most about " + seconds + " seconds of work.");
    Search.Result result = Search.run(saltmill, account, seconds);
    var report = new Identify(account, result, seconds, terminal.out());
    if (result.matches().isEmpty()) {
      report.nextSteps();
      return false;
    }
    report.matches();
    report.cautions(result.matches().get(0));
    report.blindSpots();
    return true;
  }

  private void matches() {
    List<Arguments> matches = result.matches();
    out.println(
        matches.size() == 1
            ? "The password matches."
            : "The password matches in " + matches.size() + " ways. The plainest is first.");
    for (Arguments match : matches) {
      out.println();
      if (match.equals(Arguments.NONE)) {
        out.println(
            "No arguments are needed: the hash describes itself as " + result.format() + ".");
      } else {
        out.println("For audit, upgrade and credentials import:");
        out.println("  " + match.shell());
        out.println("For /v1/verify:");
        out.println("  " + match.json());
      }
    }
  }

  private void cautions(Arguments best) {
    var unused = new ArrayList<String>();
    account.columns().keySet().stream()
        .filter(name -> !best.uses(Origin.COLUMN, name))
        .filter(
            name ->
                !(FormatCandidates.FIREBASE.equals(best.format())
                    && best.options().containsKey(name)))
        .forEach(unused::add);
    account.secrets().keySet().stream()
        .filter(name -> !best.uses(Origin.VARIABLE, name))
        .forEach(unused::add);
    if (!unused.isEmpty()) {
      paragraph(
          "The first match does not use %s. If a column holds a cost or an algorithm, or is empty here, test a row in which it differs."
              .formatted(String.join(", ", unused)));
    }
    if ("bcrypt".equals(result.format())
        && account.password().getBytes(UTF_8).length >= Trait.BCRYPT_BYTES) {
      paragraph(
          "bcrypt reads only 72 bytes, so this password would hide a pepper or a salt that follows"
              + " it. Test a short one too.");
    }
    if (best.recipe().startsWith("argon2(")) {
      paragraph(
          "Saltmill's own new hashes look like these rows. Upgrade the rows first, and then stop"
              + " sending the recipe; see docs/recipes.md.");
    }
  }

  private void blindSpots() {
    Set<Trait> missing = Trait.missingFrom(account.password());
    if (missing.isEmpty()) {
      return;
    }
    paragraph("This account cannot show what the old system did with passwords that have:");
    missing.forEach(trait -> out.println("  - " + trait.description));
    boolean isShort = missing.remove(Trait.LENGTH);
    if (!missing.isEmpty()) {
      paragraph(
          "In the old system, give a second test account the password between these brackets, with"
              + " its two spaces:");
      out.println("  [" + Trait.secondPassword() + "]");
      out.println("After Test come U+00E9, U+212B and U+FB01. Leave out what the system refuses.");
    }
    if (isShort) {
      paragraph("To test length, give another account a password of 80 letters.");
    }
    out.println(
        "Run identify on each, and use the arguments that match them all. Then delete the"
            + " accounts.");
  }

  private void nextSteps() {
    out.println("Nothing matches, after " + result.candidates() + " tries.");
    if (result.refusal() != null) {
      out.println("One reading was refused: " + result.refusal() + ".");
    }
    paragraph("What to try next:");
    if (account.hash().equals(account.password())) {
      step("The column holds the password itself. Hash it with saltmill hash.");
      return;
    }
    if (result.cutShort()) {
      step(
          "The search reached its bound of about %s seconds. Raise --seconds, or give fewer columns."
              .formatted(seconds));
    }
    step(
        "Sign in to the old system with this password, and then copy the hash again, in single"
            + " quotes.");
    if (result.format() != null) {
      step(
          "The string reads as %s, so the password is wrong or was changed before it was hashed."
              .formatted(result.format()));
    }
    step(
        "Give each value that may be a salt as --column: the salt, name, address, id and creation"
            + " time.");
    step(
        "Look in the old system's settings for a pepper, site salt or signer key, and give it as"
            + " --secret-env.");
    if (result.format() == null) {
      step(
          "If the string joins a salt and a digest, give the digest alone and the salt as"
              + " --column.");
    }
    step("Try an account whose password is short and has only ASCII letters and digits.");
    step("Find the system in docs/systems.md, or write its recipe with docs/recipes.md.");
  }

  private void paragraph(String text) {
    out.println();
    out.println(text);
  }

  private void step(String text) {
    out.println("  - " + text);
  }
}
