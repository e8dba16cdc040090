package dev.saltmill.internal.recipe;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the text of a recipe. */
final class Parser {
  private static final int MAX_CHARS = 256;
  private static final int MAX_DEPTH = 8;
  private static final int END = -1;

  private final int[] chars;
  private final StringBuilder compact = new StringBuilder();
  private final Set<Expr.Variable> variables = EnumSet.noneOf(Expr.Variable.class);
  private int next;
  private int depth;
  private boolean inRepeat;
  private boolean inStep;

  private Parser(String text) {
    this.chars = text.codePoints().limit(MAX_CHARS + 1).toArray();
  }

  static Recipe parse(String text) {
    return new Parser(text).recipe();
  }

  private Recipe recipe() {
    if (chars.length > MAX_CHARS) {
      throw Expr.mistake(chars.length, "the recipe passes its limit of 256 characters");
    }
    int at = position();
    Optional<Family> family = Family.named(word());
    Expr body;
    if (family.isPresent()) {
      body = call(at, family.get().id()).taking("e").arguments().get(0);
      if (peek() != END) {
        throw Expr.mistake(position(), "nothing may follow " + family.get().id() + "(e)");
      }
    } else {
      next = 0;
      compact.setLength(0);
      body = expr();
      if (peek() != END) {
        throw Expr.mistake(position(), "a . or the end of the recipe is expected");
      }
    }
    return new Recipe(compact.toString(), family.orElse(null), body, variables);
  }

  private Expr expr() {
    var parts = new ArrayList<Expr>();
    do {
      parts.add(term());
    } while (take('.'));
    return parts.size() == 1 ? parts.get(0) : new Expr.Joined(List.copyOf(parts));
  }

  private Expr term() {
    int at = position();
    if (take('\'')) {
      return literal(at);
    }
    if (take('$')) {
      return variable(at, "$" + word());
    }
    String word = word();
    if (word.isEmpty()) {
      throw Expr.mistake(at, "a variable, a 'text', a number or a function is expected");
    }
    if (word.chars().allMatch(Character::isDigit)) {
      return new Expr.Literal(word);
    }
    if (Family.named(word).isPresent()) {
      throw Expr.mistake(at, word + "(e) can only be the whole recipe");
    }
    return Functions.named(word)
        .orElseThrow(
            () ->
                Expr.mistake(
                    at,
                    "there is no such function; names are in lower case, such as sha256,"
                        + " sha1_raw, hmac_sha256 and pbkdf2_sha512, and text needs 'quotes'"))
        .apply(call(at, word));
  }

  private Expr literal(int at) {
    int start = next;
    for (; next < chars.length && chars[next] != '\''; next++) {
      if (Character.getType(chars[next]) == Character.SURROGATE) {
        throw Expr.mistake(next + 1, "the text is not well-formed Unicode");
      }
    }
    if (next == chars.length) {
      throw Expr.mistake(at, "the text has no closing '");
    }
    var text = new String(chars, start, next++ - start);
    compact.append(text).append('\'');
    return new Expr.Literal(text);
  }

  private Expr variable(int at, String spelling) {
    Expr.Variable variable =
        Stream.of(Expr.Variable.values())
            .filter(known -> known.spelling.equals(spelling))
            .findFirst()
            .orElseThrow(() -> Expr.mistake(at, "the variables are $p, $s, $s2, $k and $x"));
    if (variable == Expr.Variable.LAST && !inStep) {
      throw Expr.mistake(at, "$x has a value only in the step of repeat(n, first, step)");
    }
    variables.add(variable);
    return variable;
  }

  private Functions.Call call(int at, String name) {
    boolean repeat = name.equals(Functions.REPEAT);
    if (repeat && inRepeat) {
      throw Expr.mistake(at, "repeat cannot be nested");
    }
    if (++depth > MAX_DEPTH) {
      throw Expr.mistake(at, "functions are nested more than 8 deep");
    }
    if (!take('(')) {
      throw Expr.mistake(position(), "a ( is expected");
    }
    inRepeat |= repeat;
    var arguments = new ArrayList<Expr>();
    var positions = new ArrayList<Integer>();
    do {
      inStep |= repeat && arguments.size() == 2;
      positions.add(position());
      arguments.add(expr());
    } while (take(','));
    if (!take(')')) {
      throw Expr.mistake(position(), "a . or , is expected, or the ) of character " + at);
    }
    inRepeat &= !repeat;
    inStep &= !repeat;
    depth--;
    return new Functions.Call(at, name, arguments, positions);
  }

  private String word() {
    int start = next;
    while (next < chars.length
        && chars[next] < 128
        && (chars[next] == '_' || Character.isLetterOrDigit(chars[next]))) {
      next++;
    }
    var word = new String(chars, start, next - start);
    compact.append(word);
    return word;
  }

  private boolean take(char wanted) {
    if (peek() != wanted) {
      return false;
    }
    compact.append(wanted);
    next++;
    return true;
  }

  private int peek() {
    return position() > chars.length ? END : chars[next];
  }

  /** Skips spaces, and counts from 1. */
  private int position() {
    while (next < chars.length && chars[next] == ' ') {
      next++;
    }
    return next + 1;
  }
}
