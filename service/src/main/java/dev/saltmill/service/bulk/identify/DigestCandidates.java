package dev.saltmill.service.bulk.identify;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Recipes of a few digests or HMACs, for a string that has a digest's length. */
record DigestCandidates(Messages messages, Target target, Allowance allowance) {
  /** Building a candidate's text costs more than hashing it. */
  private static final int WORK = 6;

  private static final int MD4_BYTES = 16;

  Stream<Arguments> ofOddness(int oddness) {
    var found = new ArrayList<String>();
    for (Digest digest : Digest.ofLength(target.bytes.length).toList()) {
      found.addAll(search(oddness, message -> Stream.of(message.digest(digest))));
      found.addAll(search(oddness, hmacs(digest, 0)));
      found.addAll(search(oddness - 1, hmacs(digest, 1)));
      found.addAll(search(oddness - 1, nested(digest)));
    }
    return Stream.concat(found.stream(), md4(oddness)).flatMap(target::madeBy);
  }

  private List<String> search(int oddness, Function<Term, Stream<Term.Hashed>> hashes) {
    return messages
        .ofOddness(oddness)
        .takeWhile(message -> allowance.covers(WORK))
        .flatMap(hashes)
        .filter(hashed -> allowance.spend(WORK) && target.is(hashed.bytes))
        .map(hashed -> hashed.hex().text)
        .toList();
  }

  /** An HMAC with a column or a secret on one side, and the message on the other. */
  private Function<Term, Stream<Term.Hashed>> hmacs(Digest digest, int keyOddness) {
    List<Term> keys = messages.extras().flatMap(extra -> extra.forms(keyOddness)).toList();
    return message ->
        keys.stream()
            .flatMap(key -> Stream.of(message.hmac(digest, key), key.hmac(digest, message)));
  }

  /** The message's digest, hashed again alone, beside a column or a secret, or under one. */
  private Function<Term, Stream<Term.Hashed>> nested(Digest outer) {
    List<Term> extras = messages.extras().map(Ingredient::plain).toList();
    List<Digest> inners =
        Stream.concat(Digest.COMMON.stream(), Stream.of(outer)).distinct().toList();
    return message ->
        inners.stream()
            .map(message::digest)
            .flatMap(inner -> Stream.of(inner.hex(), inner.raw()))
            .flatMap(
                inner ->
                    Stream.concat(Stream.of(inner.digest(outer)), beside(inner, extras, outer)));
  }

  private static Stream<Term.Hashed> beside(Term inner, List<Term> extras, Digest outer) {
    return extras.stream()
        .flatMap(
            extra ->
                Stream.of(
                    inner.then(extra).digest(outer),
                    extra.then(inner).digest(outer),
                    inner.hmac(outer, extra)));
  }

  /** The JDK has no MD4, so the library tries each of these. */
  private Stream<String> md4(int oddness) {
    return target.bytes.length == MD4_BYTES && oddness <= 1
        ? messages.ofOddness(oddness).map(message -> "md4(" + message.text + ")")
        : Stream.empty();
  }
}
