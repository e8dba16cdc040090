package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One walk over a recipe. A subclass says what a one-way function gives. Every value is a new
 * array, which is wiped once it has been used.
 */
abstract class Evaluation {
  private static final int MAX_VALUE_BYTES = 16 << 10;

  private final byte[] password;
  private final Ingredients ingredients;
  private byte[] last = new byte[0];

  Evaluation(byte[] password, Ingredients ingredients) {
    this.password = password;
    this.ingredients = ingredients;
  }

  /** The function's bytes. */
  abstract byte[] hash(Expr.Hashed call, List<byte[]> arguments);

  byte[] convert(Conversion conversion, byte[] value) {
    return conversion.apply(value);
  }

  byte[] literal(String text) {
    return text.getBytes(UTF_8);
  }

  byte[] join(List<byte[]> values) {
    ByteBuffer joined = ByteBuffer.allocate(length(values));
    values.forEach(joined::put);
    return joined.array();
  }

  byte[] repeat(Expr.Repeated repeat) {
    return steps(repeat.times(), valueOf(repeat.first()), repeat.step());
  }

  final byte[] steps(int times, byte[] first, Expr step) {
    last = first;
    for (int round = 0; round < times; round++) {
      byte[] value = valueOf(step);
      wipe(last);
      last = value;
    }
    return last;
  }

  final byte[] valueOf(Expr expr) {
    byte[] value = unchecked(expr);
    if (value.length > MAX_VALUE_BYTES) {
      wipe(value);
      throw new SaltmillException(
          Reason.PASSWORD_TOO_LONG,
          "a value in the recipe passes its limit of 16 KiB; the password or a salt is too long"
              + " for it");
    }
    return value;
  }

  private byte[] unchecked(Expr expr) {
    if (expr instanceof Expr.Variable variable) {
      return switch (variable) {
        case PASSWORD -> password.clone();
        case SALT -> ingredients.salt().clone();
        case SALT2 -> ingredients.salt2().clone();
        case SECRET -> ingredients.secret().clone();
        case LAST -> last.clone();
      };
    }
    if (expr instanceof Expr.Joined joined) {
      return using(joined.parts(), this::join);
    }
    if (expr instanceof Expr.Converted call) {
      return using(
          List.of(call.argument()),
          values -> placed(call.at(), () -> convert(call.conversion(), values.get(0))));
    }
    if (expr instanceof Expr.Hashed call) {
      byte[] bytes = using(call.arguments(), values -> placed(call.at(), () -> hash(call, values)));
      byte[] value = call.raw() ? bytes.clone() : convert(Conversion.HEX, bytes);
      wipe(bytes);
      return value;
    }
    return expr instanceof Expr.Repeated repeat
        ? repeat(repeat)
        : literal(((Expr.Literal) expr).text());
  }

  private byte[] using(List<Expr> arguments, Function<List<byte[]>, byte[]> use) {
    var values = new ArrayList<byte[]>(arguments.size());
    try {
      arguments.forEach(argument -> values.add(valueOf(argument)));
      return use.apply(values);
    } finally {
      values.forEach(Evaluation::wipe);
    }
  }

  /** Adds a function's position to its refusal of a value. */
  private static byte[] placed(int at, Supplier<byte[]> function) {
    try {
      return function.get();
    } catch (SaltmillException e) {
      throw e.reason() == Reason.MALFORMED_HASH
          ? Expr.mistake(at, String.valueOf(e.getMessage()))
          : e;
    }
  }

  static int length(List<byte[]> values) {
    int length = 0;
    for (byte[] value : values) {
      length += value.length;
    }
    return length;
  }

  static void wipe(byte[] value) {
    Arrays.fill(value, (byte) 0);
  }
}
