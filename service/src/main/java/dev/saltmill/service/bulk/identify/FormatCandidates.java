package dev.saltmill.service.bulk.identify;

import dev.saltmill.FormatInfo;
import dev.saltmill.service.bulk.identify.Arguments.Origin;
import dev.saltmill.service.bulk.identify.Arguments.Value;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Every format of the library, with every way to fill its options from the account. */
final class FormatCandidates {
  static final String FIREBASE = "firebase-scrypt";

  /** The values of the options that are settings of a whole site, by format and option. */
  private static final Map<String, List<String>> SETTINGS =
      Map.of(
          "salted-digest algorithm", List.of("md5", "sha1", "sha256", "sha384", "sha512"),
          "salted-digest order", List.of("salt-password", "password-salt"),
          "salted-digest encoding", List.of("base64"),
          "salted-digest salt_encoding", List.of("hex", "base64"),
          "aspnet-membership algorithm",
              Stream.of("", "HMAC")
                  .flatMap(
                      keyed ->
                          Stream.of("MD5", "SHA1", "SHA256", "SHA384", "SHA512").map(keyed::concat))
                  .toList(),
          "firebase-scrypt salt_separator", List.of("Bw=="),
          "firebase-scrypt rounds", List.of("8"),
          "firebase-scrypt mem_cost", List.of("14"));

  private static final Set<String> SECRETS = Set.of("secret", "signer_key");

  private final Account account;

  FormatCandidates(Account account) {
    this.account = account;
  }

  Stream<Arguments> of(FormatInfo format) {
    Stream<Arguments> candidates = Stream.of(Arguments.of(format.id()));
    for (String option : new TreeSet<>(format.options())) {
      List<Value> values = values(format.id(), option);
      candidates = candidates.flatMap(fewer -> withAndWithout(fewer, option, values));
    }
    List<Value> forms = normalForms();
    return candidates.flatMap(fewer -> withAndWithout(fewer, "normalization", forms));
  }

  private static Stream<Arguments> withAndWithout(
      Arguments fewer, String option, List<Value> values) {
    return Stream.concat(
        Stream.of(fewer),
        values.stream()
            .filter(
                value -> value.origin() == Origin.FIXED || !fewer.options().containsValue(value))
            .map(value -> fewer.with(option, value)));
  }

  private List<Value> values(String format, String option) {
    if (SECRETS.contains(option)) {
      return named(Origin.VARIABLE, account.secrets().keySet());
    }
    if (option.equals("login_form")) {
      return Trait.isChangedByForms(account.password()) ? List.of(Value.fixed(true)) : List.of();
    }
    // Recipes and Spring's settings have searches of their own. A bare digest needs no option.
    if (format.equals("recipe") || format.startsWith("spring-") || format.startsWith("hex-")) {
      return List.of();
    }
    String given = account.columns().get(option);
    List<String> usual = SETTINGS.get(format + " " + option);
    if (usual == null) {
      return named(Origin.COLUMN, given == null ? account.columns().keySet() : Set.of(option));
    }
    // What is given for a value of Firebase's project is the same in every row.
    List<String> values = given != null && format.equals(FIREBASE) ? List.of(given) : usual;
    return values.stream().map(Value::fixed).toList();
  }

  private static List<Value> named(Origin origin, Set<String> names) {
    return names.stream().map(name -> new Value(origin, name)).toList();
  }

  /** Those that change the password. */
  private List<Value> normalForms() {
    return Stream.of(Form.NFC, Form.NFKC, Form.NFD, Form.NFKD)
        .filter(form -> !Normalizer.isNormalized(account.password(), form))
        .map(form -> Value.fixed(form.name().toLowerCase(Locale.ROOT)))
        .toList();
  }
}
