package dev.saltmill.service.bulk.identify;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The grammar of what goes into a hash: the password, up to two columns and a secret, in any order,
 * each in one of its forms, with or without separators. Messages come by their oddness, which
 * counts the unusual choices in them, so that a search can try the plain ones first.
 */
final class Messages {
  private static final List<String> SEPARATORS =
      List.of(":", "-", "--", "$", "|", ".", ",", ";", "_", " ", "+", "#", "/", "::");

  final Ingredient password;
  final List<Ingredient> columns = new ArrayList<>();
  final List<Ingredient> secrets = new ArrayList<>();

  Messages(Account account) {
    this.password = Ingredient.password(account.password());
    account.columns().forEach((name, value) -> add(columns, Term.column(name, value)));
    account.secrets().forEach((name, value) -> add(secrets, Term.secret(name, value)));
  }

  /** An empty value would match in every place. */
  private static void add(List<Ingredient> ingredients, Term term) {
    if (term.value.length > 0) {
      ingredients.add(Ingredient.salt(term));
    }
  }

  /** The columns and the secrets. */
  Stream<Ingredient> extras() {
    return Stream.concat(columns.stream(), secrets.stream());
  }

  Stream<Term> ofOddness(int oddness) {
    var withOneColumn = new ArrayList<>(List.of(List.of(password)));
    var withTwo = new ArrayList<List<Ingredient>>();
    for (int i = 0; i < columns.size(); i++) {
      withOneColumn.add(List.of(password, columns.get(i)));
      for (Ingredient second : columns.subList(i + 1, columns.size())) {
        withTwo.add(List.of(password, columns.get(i), second));
      }
    }
    return Stream.concat(from(withOneColumn, oddness), from(withTwo, oddness - 1));
  }

  private Stream<Term> from(List<List<Ingredient>> sets, int oddness) {
    Stream<List<Ingredient>> keyed =
        secrets.stream().flatMap(secret -> sets.stream().map(set -> plus(set, secret)));
    return Stream.concat(sets.stream(), keyed)
        .flatMap(Messages::orders)
        .flatMap(
            order ->
                Stream.concat(
                    forms(order, oddness).flatMap(Messages::joinedPlainly),
                    forms(order, oddness - 1).flatMap(Messages::separated)));
  }

  private static Stream<List<Ingredient>> orders(List<Ingredient> set) {
    if (set.isEmpty()) {
      return Stream.of(List.of());
    }
    return set.stream()
        .flatMap(
            last ->
                orders(set.stream().filter(other -> !other.equals(last)).toList())
                    .map(order -> plus(order, last)));
  }

  /** A form of each ingredient, in every way that adds up to the oddness. */
  private static Stream<List<Term>> forms(List<Ingredient> order, int oddness) {
    if (order.isEmpty()) {
      return oddness == 0 ? Stream.of(List.of()) : Stream.empty();
    }
    int last = order.size() - 1;
    return IntStream.rangeClosed(0, oddness)
        .boxed()
        .flatMap(
            share ->
                forms(order.subList(0, last), oddness - share)
                    .flatMap(head -> order.get(last).forms(share).map(form -> plus(head, form))));
  }

  private static Stream<Term> joinedPlainly(List<Term> parts) {
    Term joined = join(parts, Term.EMPTY, 0);
    if (parts.size() != 2) {
      return Stream.of(joined);
    }
    // Acegi's password{salt} was taken over by many frameworks.
    return Stream.of(
        joined, parts.get(0).then(Term.literal("{")).then(parts.get(1)).then(Term.literal("}")));
  }

  /** One separator, in any of the gaps, or in all of them and at both ends. */
  private static Stream<Term> separated(List<Term> parts) {
    int allGaps = (1 << (parts.size() - 1)) - 1;
    return SEPARATORS.stream()
        .map(Term::literal)
        .flatMap(
            separator ->
                Stream.concat(
                    IntStream.rangeClosed(1, allGaps)
                        .mapToObj(gaps -> join(parts, separator, gaps)),
                    Stream.of(separator.then(join(parts, separator, allGaps)).then(separator))));
  }

  private static Term join(List<Term> parts, Term separator, int gaps) {
    Term joined = parts.get(0);
    for (int i = 1; i < parts.size(); i++) {
      joined =
          joined.then(((gaps >> (i - 1)) & 1) == 1 ? separator : Term.EMPTY).then(parts.get(i));
    }
    return joined;
  }

  private static <T> List<T> plus(List<T> list, T last) {
    var longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }
}
