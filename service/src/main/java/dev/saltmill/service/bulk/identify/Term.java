package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.service.bulk.identify.Arguments.Origin;
import dev.saltmill.service.bulk.identify.Arguments.Value;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A piece of a recipe, with its value for the test account. Carrying the value lets the search
 * discard a candidate for the price of one digest; the library then judges the few that are left.
 */
final class Term {
  static final Term EMPTY = new Term("", new byte[0]);

  /** Stands for a column or a secret, until a whole recipe decides which is $s, $s2 or $k. */
  private static final Pattern INPUT = Pattern.compile("<([cv])(\\p{XDigit}*)>");

  private static final HexFormat HEX = HexFormat.of();

  final String text;
  final byte[] value;

  private Term(String text, byte[] value) {
    this.text = text;
    this.value = value;
  }

  static Term password(String password) {
    return new Term("$p", password.getBytes(UTF_8));
  }

  static Term column(String name, String value) {
    return new Term("<c" + HEX.formatHex(name.getBytes(UTF_8)) + ">", value.getBytes(UTF_8));
  }

  static Term secret(String variable, String value) {
    return new Term("<v" + HEX.formatHex(variable.getBytes(UTF_8)) + ">", value.getBytes(UTF_8));
  }

  static Term literal(String text) {
    return text.isEmpty() ? EMPTY : new Term("'" + text + "'", text.getBytes(UTF_8));
  }

  /** The arguments for a recipe made of terms, unless it has more inputs than a recipe can name. */
  static Optional<Arguments> arguments(String recipe) {
    var inputs = new LinkedHashMap<String, Value>();
    var variables = new HashMap<String, String>();
    for (MatchResult input : INPUT.matcher(recipe).results().toList()) {
      if (variables.containsKey(input.group())) {
        continue;
      }
      boolean column = input.group(1).equals("c");
      boolean first = !inputs.containsKey("salt");
      String option = column ? (first ? "salt" : "salt2") : "secret";
      var value =
          new Value(
              column ? Origin.COLUMN : Origin.VARIABLE,
              new String(HEX.parseHex(input.group(2)), UTF_8));
      if (inputs.put(option, value) != null) {
        return Optional.empty();
      }
      variables.put(input.group(), column ? (first ? "$s" : "$s2") : "$k");
    }
    String named =
        INPUT
            .matcher(recipe)
            .replaceAll(
                input -> Matcher.quoteReplacement(requireNonNull(variables.get(input.group()))));
    var options = new LinkedHashMap<>(Map.of("recipe", Value.fixed(named)));
    options.putAll(inputs);
    return Optional.of(new Arguments("recipe", options));
  }

  Term then(Term next) {
    if (text.isEmpty() || next.text.isEmpty()) {
      return text.isEmpty() ? next : this;
    }
    byte[] joined = Arrays.copyOf(value, value.length + next.value.length);
    System.arraycopy(next.value, 0, joined, value.length, next.value.length);
    return new Term(text + "." + next.text, joined);
  }

  Term apply(String function, byte[] result) {
    return new Term(function + "(" + text + ")", result);
  }

  Term edit(String function, UnaryOperator<String> edit) {
    return apply(function, edit.apply(string()).getBytes(UTF_8));
  }

  String string() {
    return new String(value, UTF_8);
  }

  Hashed digest(Digest digest) {
    return new Hashed(digest.id(), text, digest.engine().digest(value));
  }

  Hashed hmac(Digest digest, Term key) {
    return new Hashed(
        "hmac_" + digest.id(), key.text + "," + text, digest.mac(key.value).doFinal(value));
  }

  /** A call of a digest or an HMAC, before its result is spelled. */
  static final class Hashed {
    private final String function;
    private final String arguments;
    final byte[] bytes;

    private Hashed(String function, String arguments, byte[] bytes) {
      this.function = function;
      this.arguments = arguments;
      this.bytes = bytes;
    }

    Term hex() {
      return new Term(function + "(" + arguments + ")", HEX.formatHex(bytes).getBytes(UTF_8));
    }

    Term raw() {
      return new Term(function + "_raw(" + arguments + ")", bytes);
    }

    /** Its spellings other than lower-case hex. */
    Stream<Term> rarerSpellings() {
      return Stream.of(
          raw().apply("base64", Base64.getEncoder().encode(bytes)),
          raw(),
          hex().edit("upper", hex -> hex.toUpperCase(Locale.ROOT)));
    }
  }
}
