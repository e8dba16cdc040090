package dev.saltmill;

import static dev.saltmill.Peppers.ONE;
import static dev.saltmill.Peppers.TWO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.format.Format;
import dev.saltmill.internal.formats.BuiltInFormats;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the library returns gives the same verdicts, with no options, as its input with them. */
class SameVerdictsTest {
  /** Has the pepper keys, and puts no pepper on. */
  private static final Saltmill PLAIN = Peppers.active(null).withContext("42");

  private static final Saltmill FIRST = Peppers.active(ONE).withContext("42");
  private static final Saltmill SECOND = Peppers.active(TWO).withContext("42");
  private static final List<JsonNode> CORPUS =
      Stream.concat(
              CorpusTest.lines().filter(line -> line.get("valid").booleanValue()),
              MigrationsTest.lines().stream()
                  .filter(line -> !line.path("formatOptions").has("secret"))
                  .map(SameVerdictsTest::asInTheCorpus))
          .toList();

  /** Spring's PBKDF2 has a fixed cost above this, and gets one set of options and few guesses. */
  private static final long QUICK_WORK = 50_000;

  private static JsonNode asInTheCorpus(JsonNode line) {
    return ((ObjectNode) line.deepCopy()).put("format", MigrationsTest.read(line).format());
  }

  static Stream<Format> formats() {
    return BuiltInFormats.with(List.of()).stream().filter(format -> !format.id().equals("phc"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("formats")
  void everyWayInKeepsThem(Format format) {
    var random = new Random(format.id().hashCode());
    var lines = new ArrayList<>(linesOf(format, CORPUS));
    Collections.shuffle(lines, random);
    lines.sort(Comparator.comparingLong(SameVerdictsTest::work));
    var chosen = new ArrayList<>(linesOf(format, TestData.lines("vectors/options")));
    lines.stream().limit(1).forEach(chosen::add);
    assertThat(chosen).isNotEmpty();

    for (JsonNode line : chosen) {
      boolean quick = work(line) < QUICK_WORK;
      List<Map<String, String>> sets = optionSets(format, line);
      Collections.shuffle(sets, random);
      for (Map<String, String> options : sets.subList(0, quick ? sets.size() : 1)) {
        List<String> guesses = guesses(line.get("password").asString());
        check(read(line, options), guesses.subList(0, quick ? guesses.size() : 2), random);
      }
    }
  }

  private static List<JsonNode> linesOf(Format format, List<JsonNode> lines) {
    return lines.stream()
        .filter(line -> line.get("format").asString().equals(format.id()))
        .toList();
  }

  private static void check(StoredHash input, List<String> guesses, Random random) {
    List<String> right = accepted(input, guesses);
    StoredHash stored =
        random.nextBoolean() ? input : input.withPrefix(StoredHash.PREFIXES.get(random.nextInt(2)));
    String peppered = run(FIRST.planPepper(stored));
    String rotated = run(SECOND.planPepper(SECOND.read(peppered)));
    Stream.of(
            run(PLAIN.planUpgrade(stored)),
            run(FIRST.withTarget("pbkdf2-sha256:i=2").planUpgrade(stored)),
            run(PLAIN.planPepper(stored)),
            run(PLAIN.planRemovePepper(stored)),
            peppered,
            rotated,
            run(PLAIN.planRemovePepper(PLAIN.read(rotated))),
            PLAIN.planImport(stored).run(),
            FIRST.planImport(stored).run())
        .distinct()
        .forEach(hash -> assertThat(accepted(PLAIN.read(hash), guesses)).as(hash).isEqualTo(right));

    for (String typed : right) {
      PLAIN
          .verify(typed, stored)
          .upgradedHash()
          .ifPresent(hash -> checkReplacement(input, hash, typed, right, guesses));
    }
  }

  /** A fresh hash drops the near misses that the old scheme let in. Any other keeps them. */
  private static void checkReplacement(
      StoredHash input, String hash, String typed, List<String> right, List<String> guesses) {
    List<String> after = accepted(PLAIN.read(hash), guesses);
    String form = PLAIN.inspect(input).layers().get(0).normalForm();
    assertThat(after).as(hash).contains(typed).isSubsetOf(right);
    if (ResetAdvice.isDue(PLAIN, typed, PLAIN.planImport(input).run())) {
      assertThat(after).as(hash).isEqualTo(right);
    } else if (form != null) {
      var normal = Normalizer.Form.valueOf(form.toUpperCase(Locale.ROOT));
      assertThat(after)
          .containsAll(
              right.stream()
                  .filter(
                      guess ->
                          Normalizer.normalize(guess, normal)
                              .equals(Normalizer.normalize(typed, normal)))
                  .toList());
    }
  }

  private static List<Map<String, String>> optionSets(Format format, JsonNode line) {
    var sets = new ArrayList<Map<String, String>>();
    for (String form : List.of("none", "nfc", "nfd", "nfkc", "nfkd")) {
      // Read with a normal form, argon2id needs a profile with it; ImportTest has that.
      if (form.equals("none") || !format.id().equals("argon2id")) {
        var options = new HashMap<>(CorpusTest.optionsOf(line));
        options.put("normalization", form);
        sets.add(Map.copyOf(options));
        if (format.options().contains("login_form")) {
          options.put("login_form", "true");
          sets.add(options);
        }
      }
    }
    return sets;
  }

  private static List<String> guesses(String password) {
    var fullWidth = new StringBuilder();
    password.chars().forEach(c -> fullWidth.append((char) (c > ' ' && c <= '~' ? c + 0xfee0 : c)));
    return Stream.of(
            password,
            fullWidth.toString(),
            Normalizer.normalize(password, Normalizer.Form.NFC),
            Normalizer.normalize(password, Normalizer.Form.NFD),
            password.replaceAll("['\"\\\\]", "\\\\$0"),
            password.replace("\\", ""),
            " " + password + "\t",
            password + "\0",
            password + "x".repeat(80))
        .distinct()
        .toList();
  }

  private static List<String> accepted(StoredHash stored, List<String> guesses) {
    return guesses.stream()
        .filter(
            guess -> {
              try (Password secret = Password.of(guess)) {
                return PLAIN.planVerify(secret, stored).run().valid();
              }
            })
        .toList();
  }

  private static StoredHash read(JsonNode line, Map<String, String> options) {
    return PLAIN.read(line.get("hash").asString(), line.get("format").asString(), options);
  }

  private static long work(JsonNode line) {
    return PLAIN.inspect(read(line, CorpusTest.optionsOf(line))).cost().work();
  }

  private static String run(UpgradePlan plan) {
    return plan.job().run().hash();
  }
}
