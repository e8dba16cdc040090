package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recipes that repeat a digest. One pass compares every round, and so finds any count. */
record LoopCandidates(Messages messages, Target target, Allowance allowance) {
  private static final Term DASHES = Term.literal("--");

  /** Each round hashes {@code before}, the last value and {@code after}. */
  private record Loop(Term first, Term before, Term after, boolean raw) {}

  Stream<Arguments> upTo(int rounds, int oddness) {
    return Digest.ofLength(target.bytes.length)
        .flatMap(
            digest ->
                Stream.concat(
                        messages.ofOddness(oddness).flatMap(message -> loops(digest, message)),
                        oddness == 0 ? seededWithSecret() : Stream.empty())
                    .takeWhile(loop -> allowance.spend(rounds * work(digest, loop)))
                    .flatMap(loop -> run(digest, loop, rounds).stream()))
        .flatMap(target::madeBy);
  }

  /** The message is hashed, and each later round may add it again, or one ingredient. */
  private Stream<Loop> loops(Digest digest, Term message) {
    Term.Hashed once = message.digest(digest);
    List<Term> added =
        Stream.concat(
                Stream.of(message),
                Stream.concat(Stream.of(messages.password), messages.extras())
                    .map(Ingredient::plain)
                    .filter(
                        part ->
                            message.text.contains(part.text) && !message.text.equals(part.text)))
            .toList();
    return Stream.of(false, true)
        .flatMap(
            raw -> {
              Term first = raw ? once.raw() : once.hex();
              return Stream.concat(
                  Stream.of(new Loop(message, Term.EMPTY, Term.EMPTY, raw)),
                  added.stream()
                      .flatMap(
                          part ->
                              Stream.of(
                                  new Loop(first, Term.EMPTY, part, raw),
                                  new Loop(first, part, Term.EMPTY, raw))));
            });
  }

  /** The way of early Rails plug-ins: start from the secret, and join everything with dashes. */
  private Stream<Loop> seededWithSecret() {
    var loops = new ArrayList<Loop>();
    for (Ingredient secret : messages.secrets) {
      for (Ingredient column : messages.columns) {
        Term key = secret.plain();
        Term salt = DASHES.then(column.plain());
        Term rest = DASHES.then(messages.password.plain()).then(DASHES).then(key);
        loops.add(new Loop(key, Term.EMPTY, salt.then(rest), false));
        loops.add(new Loop(key, salt.then(DASHES), rest.then(DASHES), false));
      }
    }
    return loops.stream();
  }

  private static long work(Digest digest, Loop loop) {
    return digest.work(2 * digest.bytes + loop.before().value.length + loop.after().value.length);
  }

  private Optional<String> run(Digest digest, Loop loop, int rounds) {
    MessageDigest engine = digest.engine();
    byte[] last = loop.first().value;
    for (int round = 1; round <= rounds; round++) {
      engine.update(loop.before().value);
      engine.update(last);
      byte[] bytes = engine.digest(loop.after().value);
      if (target.is(bytes)) {
        String input =
            Stream.of(loop.before().text, "$x", loop.after().text)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("."));
        return Optional.of(
            "repeat(%s,%s,%s%s(%s))"
                .formatted(round, loop.first().text, digest.id(), loop.raw() ? "_raw" : "", input));
      }
      last = loop.raw() ? bytes : HexFormat.of().formatHex(bytes).getBytes(ISO_8859_1);
    }
    return Optional.empty();
  }
}
