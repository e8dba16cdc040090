package dev.saltmill.blackbox;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * An old system's hash as a caller would describe it.
 *
 * @param verdicts what it says, with its options, to some passwords
 */
record Import(
    String format, String hash, Map<String, String> options, Map<String, Boolean> verdicts) {
  private static final List<String> FORMS = List.of("nfc", "nfd", "nfkc", "nfkd");

  /** Every format, with and without each option that changes how a password is read. */
  static List<Import> sample(Api api, Random random) {
    var corpus = new ArrayList<>(Corpus.lines("hashes").toList());
    Collections.shuffle(corpus, random);
    var byFormat = new TreeMap<String, JsonNode>();
    corpus.stream()
        .filter(line -> line.get("valid").booleanValue() && !line.has("disputed"))
        // In a CSV file a backslash could be an escape.
        .filter(line -> line.has("extra") || !line.get("hash").asString().contains("\\"))
        .sorted(Comparator.comparing(line -> !hasAccent(line.get("password").asString())))
        .forEach(line -> byFormat.putIfAbsent(line.get("format").asString(), line));

    var sample = new ArrayList<Import>();
    for (JsonNode line :
        Stream.concat(Corpus.lines("../vectors/options"), byFormat.values().stream()).toList()) {
      String format = line.get("format").asString();
      sample.add(of(api, line, Map.of(), random));
      // That format would need the same normal form in the profile.
      if (!format.equals("argon2id")) {
        sample.add(of(api, line, Map.of("normalization", FORMS.get(random.nextInt(4))), random));
      }
      if (format.matches("phpass|wordpress-bcrypt|drupal7")) {
        sample.add(of(api, line, Map.of("login_form", "true"), random));
      }
    }
    return sample;
  }

  /** Keeps every guess that matches, and one that does not; one with quotes, if there is one. */
  private static Import of(Api api, JsonNode line, Map<String, String> more, Random random) {
    var options = new HashMap<>(more);
    line.path("extra").properties().forEach(o -> options.put(o.getKey(), o.getValue().asString()));
    var verdicts = new LinkedHashMap<String, Boolean>();
    var input =
        new Import(line.get("format").asString(), line.get("hash").asString(), options, verdicts);
    String password = line.get("password").asString();
    var misses =
        new ArrayList<>(
            List.of(
                Normalizer.normalize(password, Normalizer.Form.NFD),
                password.replace("e", "\uff45"),
                " " + password,
                password + "\0",
                password + "x".repeat(80)));
    Collections.shuffle(misses, random);
    misses.addAll(0, List.of(password, password.replaceAll("['\"\\\\]", "\\\\$0")));
    for (String guess : new LinkedHashSet<>(misses)) {
      boolean valid =
          api.post("/v1/verify", input.request("password", guess, "upgrade", false)).valid();
      if (valid || !verdicts.containsValue(false)) {
        verdicts.put(guess, valid);
      }
    }
    return input;
  }

  private static boolean hasAccent(String password) {
    return !Normalizer.isNormalized(password, Normalizer.Form.NFD);
  }

  Object[] request(Object... more) {
    return Stream.concat(
            Stream.of("hash", hash, "format", format, "formatOptions", options), Stream.of(more))
        .toArray();
  }

  List<String> rightPasswords() {
    return verdicts.keySet().stream().filter(verdicts::get).toList();
  }

  @Override
  public String toString() {
    return format + " " + options.keySet() + " " + hash;
  }
}
