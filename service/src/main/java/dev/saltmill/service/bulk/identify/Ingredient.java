package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The password, a column or a secret, in each form that a system may have given it. A form's
 * <i>oddness</i> counts the unusual steps that lead to it.
 */
final class Ingredient {
  private static final Pattern ENDS =
      Pattern.compile("^[ \t\r\n\\x0b\\x00]+|[ \t\r\n\\x0b\\x00]+\\z");
  private static final int LEAST_ENCODED_BYTES = 4;

  private record Form(Term term, int oddness) {}

  private final List<Form> forms = new ArrayList<>();

  private Ingredient(Term plain) {
    forms.add(new Form(plain, 0));
  }

  static Ingredient password(String password) {
    var result = new Ingredient(Term.password(password));
    // A form's input filter does these together, so any number of them is one step.
    result.extend(form -> 1, term -> Stream.of(term.edit("trim", Ingredient::trim)));
    result.extend(
        form -> 1,
        term ->
            Stream.of(
                term.edit("nfc", text -> Normalizer.normalize(text, Normalizer.Form.NFC)),
                term.edit("nfkc", text -> Normalizer.normalize(text, Normalizer.Form.NFKC))));
    result.extend(form -> 1, term -> Stream.of(term.edit("html", Ingredient::html)));
    result.step(Ingredient::cases);
    result.step(
        term -> Stream.of(term.apply("latin1", term.string().getBytes(ISO_8859_1)), utf16le(term)));
    result.addDigests(List.copyOf(result.forms));
    return result;
  }

  static Ingredient salt(Term plain) {
    var result = new Ingredient(plain);
    Target.hex(plain.string()).ifPresent(bytes -> result.addDecoded("unhex", bytes));
    Target.base64(plain.string()).ifPresent(bytes -> result.addDecoded("unbase64", bytes));
    Stream.concat(cases(plain), Stream.of(utf16le(plain))).forEach(term -> result.add(term, 1));
    result.addDigests(result.forms.subList(0, 1).stream().toList());
    return result;
  }

  Term plain() {
    return forms.get(0).term();
  }

  Stream<Term> forms(int oddness) {
    return forms.stream().filter(form -> form.oddness() == oddness).map(Form::term);
  }

  /** The value as it is, and decoded from hex or Base64. */
  Stream<Term> asSalt() {
    return Stream.concat(forms(0), forms(1).filter(term -> term.text.startsWith("un")));
  }

  private void step(Function<Term, Stream<Term>> step) {
    extend(form -> form.oddness() + 1, step);
  }

  private void extend(ToIntFunction<Form> oddness, Function<Term, Stream<Term>> step) {
    for (Form form : List.copyOf(forms)) {
      step.apply(form.term()).forEach(term -> add(term, oddness.applyAsInt(form)));
    }
  }

  private void addDecoded(String function, byte[] bytes) {
    if (bytes.length >= LEAST_ENCODED_BYTES) {
      add(plain().apply(function, bytes), 1);
    }
  }

  private void addDigests(List<Form> inputs) {
    for (Form form : inputs) {
      for (Digest digest : Digest.COMMON) {
        Term.Hashed hashed = form.term().digest(digest);
        add(hashed.hex(), form.oddness() + 1);
        hashed.rarerSpellings().forEach(term -> add(term, form.oddness() + 2));
      }
    }
  }

  /** A step that changes nothing is left out, since this account is no evidence for it. */
  private void add(Term term, int oddness) {
    if (forms.stream().noneMatch(form -> Arrays.equals(form.term().value, term.value))) {
      forms.add(new Form(term, oddness));
    }
  }

  private static Term utf16le(Term term) {
    return term.apply("utf16le", term.string().getBytes(UTF_16LE));
  }

  private static Stream<Term> cases(Term term) {
    return Stream.of(
        term.apply("lower", shift(term.value, 'A', 'a')),
        term.apply("upper", shift(term.value, 'a', 'A')));
  }

  private static byte[] shift(byte[] value, char from, char to) {
    byte[] shifted = new byte[value.length];
    for (int i = 0; i < value.length; i++) {
      shifted[i] = (byte) (value[i] + (value[i] >= from && value[i] < from + 26 ? to - from : 0));
    }
    return shifted;
  }

  private static String trim(String text) {
    return ENDS.matcher(text).replaceAll("");
  }

  private static String html(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
