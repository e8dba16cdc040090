package dev.saltmill.internal.recipe;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.internal.schemes.Scrypt;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Scheme;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives a function's name and arguments their meaning. */
final class Functions {
  static final String REPEAT = "repeat";

  private static final String RAW = "_raw";

  /** Below this, wrong passwords would match by chance. */
  private static final int MIN_OUTPUT_BYTES = 8;

  private static final int MAX_OUTPUT_BYTES = 1024;
  private static final Map<String, Function<Call, Expr>> BY_NAME = all();

  private Functions() {}

  /** A function as it was written, with the position of each argument. */
  record Call(int at, String name, List<Expr> arguments, List<Integer> positions) {
    /** Checks the count of the arguments against their names, such as "key, e". */
    Call taking(String names) {
      if (arguments.size() != names.split(",", -1).length) {
        throw Expr.mistake(at, "the function must be written as %s(%s)".formatted(name, names));
      }
      return this;
    }

    int number(int index, String what, int min, int max) {
      long number =
          arguments.get(index) instanceof Expr.Literal literal
                  && literal.text().matches("[0-9]{1,18}")
              ? Long.parseLong(literal.text())
              : -1;
      if (number < min || number > max) {
        throw Expr.mistake(
            positions.get(index), "%s must be a number from %s to %s".formatted(what, min, max));
      }
      return (int) number;
    }

    int count(int index, String what) {
      return number(index, what, 1, Integer.MAX_VALUE);
    }

    int length() {
      return number(arguments.size() - 1, "the length", MIN_OUTPUT_BYTES, MAX_OUTPUT_BYTES);
    }

    /** A call of a one-way function, whose first arguments are values and the rest numbers. */
    Expr hashed(Hasher hasher, int values) {
      return new Expr.Hashed(
          at, hasher, name.endsWith(RAW), List.copyOf(arguments.subList(0, values)));
    }
  }

  static Optional<Function<Call, Expr>> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  private static Map<String, Function<Call, Expr>> all() {
    var hashers = new HashMap<String, Function<Call, Expr>>();
    for (Digest digest : Digest.values()) {
      hashers.put(digest.id(), call -> call.taking("e").hashed(new Hasher.Plain(digest), 1));
      hashers.put(
          "hmac_" + digest.id(), call -> call.taking("key, e").hashed(new Hasher.Hmac(digest), 2));
      hashers.put("pbkdf2_" + digest.id(), call -> pbkdf2(call, digest));
    }
    hashers.put("scrypt", Functions::scrypt);
    hashers.put("argon2id", Functions::argon2id);
    var all = new HashMap<>(hashers);
    hashers.forEach((name, function) -> all.put(name + RAW, function));
    for (Conversion conversion : Conversion.values()) {
      all.put(
          conversion.id(),
          call -> new Expr.Converted(call.at(), conversion, call.taking("e").arguments().get(0)));
    }
    all.put(REPEAT, Functions::repeat);
    return Map.copyOf(all);
  }

  private static Expr repeat(Call call) {
    int times = call.taking("n, first, step").number(0, "n", 0, Integer.MAX_VALUE);
    return new Expr.Repeated(call.at(), times, call.arguments().get(1), call.arguments().get(2));
  }

  private static Expr pbkdf2(Call call, Digest digest) {
    int iterations = call.taking("e, salt, iterations, length").count(2, "the iterations");
    return Stream.of(Pbkdf2.values())
        .filter(scheme -> scheme.digest().id().equals(digest.id()))
        .findFirst()
        .map(scheme -> onEngine(call, scheme, Parameters.of("i", iterations)))
        .orElseGet(() -> call.hashed(new Hasher.RarePbkdf2(digest, iterations, call.length()), 2));
  }

  private static Expr scrypt(Call call) {
    int n = call.taking("e, salt, N, r, p, length").number(2, "N", 2, 1 << 30);
    if (Integer.bitCount(n) != 1) {
      throw Expr.mistake(call.positions().get(2), "N must be a power of two, not its logarithm");
    }
    return onEngine(
        call,
        new Scrypt(),
        Parameters.of("ln", Integer.numberOfTrailingZeros(n))
            .and("r", call.count(3, "r"))
            .and("p", call.count(4, "p")));
  }

  private static Expr argon2id(Call call) {
    call.taking("e, salt, m, t, p, length");
    return onEngine(
        call,
        Argon2.ID,
        Parameters.of("m", call.count(2, "m"))
            .and("t", call.count(3, "t"))
            .and("p", call.count(4, "p")));
  }

  private static Expr onEngine(Call call, Scheme scheme, Parameters parameters) {
    return call.hashed(new Hasher.OnEngine(scheme, parameters, call.length()), 2);
  }
}
