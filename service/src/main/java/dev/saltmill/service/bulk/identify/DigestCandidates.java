package dev.saltmill.service.bulk.identify;

import java.util.List;
import java.util.stream.Stream;

/** Recipes of a few digests or HMACs, for a string that has a digest's length. */
record DigestCandidates(Messages messages, Target target, Allowance allowance) {
  /** Building a candidate's text costs more than hashing it. */
  private static final int WORK = 6;

  private static final int MD4_BYTES = 16;

  Stream<Arguments> ofOddness(int oddness) {
    Stream<String> found =
        Digest.ofLength(target.bytes.length)
            .flatMap(
                digest ->
                    Stream.of(
                            messages.ofOddness(oddness).map(message -> message.digest(digest)),
                            keyed(digest, oddness),
                            nested(digest, oddness - 1))
                        .reduce(Stream.empty(), Stream::concat)
                        .takeWhile(hashed -> allowance.spend(WORK)))
            .filter(hashed -> target.is(hashed.bytes))
            .map(hashed -> hashed.hex().text);
    return Stream.concat(found, md4(oddness)).flatMap(target::madeBy);
  }

  /** An HMAC with a column or a secret on one side, and a message on the other. */
  private Stream<Term.Hashed> keyed(Digest digest, int oddness) {
    return messages
        .extras()
        .flatMap(
            extra ->
                Stream.concat(
                    hmacs(digest, extra.forms(0).toList(), oddness),
                    hmacs(digest, extra.forms(1).toList(), oddness - 1)));
  }

  private Stream<Term.Hashed> hmacs(Digest digest, List<Term> keys, int oddness) {
    return messages
        .ofOddness(oddness)
        .flatMap(
            message ->
                keys.stream()
                    .flatMap(
                        key -> Stream.of(message.hmac(digest, key), key.hmac(digest, message))));
  }

  /** A message's digest, hashed again alone, beside a column or a secret, or under one. */
  private Stream<Term.Hashed> nested(Digest outer, int oddness) {
    List<Term> extras = messages.extras().map(Ingredient::plain).toList();
    List<Digest> inners =
        Stream.concat(Digest.COMMON.stream(), Stream.of(outer)).distinct().toList();
    return messages
        .ofOddness(oddness)
        // The password's own digests are among its forms.
        .filter(message -> message.text.contains(".") || oddness > 0)
        .flatMap(message -> inners.stream().map(message::digest))
        .flatMap(inner -> Stream.of(inner.hex(), inner.raw()))
        .flatMap(
            inner ->
                Stream.concat(
                    Stream.of(inner.digest(outer)),
                    extras.stream()
                        .flatMap(
                            extra ->
                                Stream.of(
                                    inner.then(extra).digest(outer),
                                    extra.then(inner).digest(outer),
                                    inner.hmac(outer, extra)))));
  }

  /** The JDK has no MD4, so the library tries each of these. */
  private Stream<String> md4(int oddness) {
    return target.bytes.length == MD4_BYTES && oddness <= 1
        ? messages.ofOddness(oddness).map(message -> "md4(" + message.text + ")")
        : Stream.empty();
  }
}
