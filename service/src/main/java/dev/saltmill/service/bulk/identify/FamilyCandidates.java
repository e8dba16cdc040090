package dev.saltmill.service.bulk.identify;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Recipes that prepare the password for bcrypt, Argon2 or phpass. Each costs a whole slow hash, so
 * they come in small rounds, the likeliest first.
 */
record FamilyCandidates(Messages messages, String function) {
  static Optional<FamilyCandidates> of(Messages messages, String scheme) {
    return Stream.of("bcrypt", "argon2", "phpass")
        .filter(scheme::startsWith)
        .findFirst()
        .map(function -> new FamilyCandidates(messages, function));
  }

  List<Supplier<Stream<Arguments>>> rounds() {
    return List.of(
        () -> around(messages.ofOddness(0).filter(message -> !message.text.equals("$p"))),
        () -> around(messages.password.forms(1)),
        () -> around(hashed().map(Term.Hashed::hex)),
        () -> around(messages.password.forms(2)),
        () -> around(hashed().flatMap(Term.Hashed::rarerSpellings)),
        () -> around(messages.ofOddness(1)),
        () -> around(messages.ofOddness(2)));
  }

  private Stream<Term.Hashed> hashed() {
    Term password = messages.password.plain();
    return Stream.of(Digest.SHA256, Digest.SHA512, Digest.SHA384, Digest.SHA1, Digest.MD5)
        .flatMap(
            digest ->
                Stream.concat(
                    messages.extras().map(key -> password.hmac(digest, key.plain())),
                    messages.ofOddness(0).map(message -> message.digest(digest))));
  }

  private Stream<Arguments> around(Stream<Term> inputs) {
    return inputs.flatMap(input -> Term.arguments(function + "(" + input.text + ")").stream());
  }
}
