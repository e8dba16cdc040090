package dev.saltmill.internal.formats;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format whose strings start in a known way and match one pattern.
 *
 * @param start what makes a string this format's
 * @param shape the pattern as a person would write it, for refusals
 */
record PatternFormat(
    String id,
    Pattern start,
    Pattern pattern,
    String shape,
    Function<Matcher, Reading> reader,
    List<Dialect> dialects)
    implements Format {

  /** Both patterns are regular expressions; {@code rest} follows {@code start}. */
  static Format of(
      String id,
      String start,
      String rest,
      String shape,
      Function<Matcher, Reading> reader,
      Dialect... dialects) {
    return new PatternFormat(
        id,
        Pattern.compile(start),
        Pattern.compile(start + rest, Pattern.DOTALL),
        shape,
        reader,
        List.of(dialects));
  }

  /** Another format's string behind a prefix. */
  static Format prefixed(
      String id, String start, Function<String, Reading> inner, Dialect... dialects) {
    return of(
        id,
        start,
        "(.+)",
        "of its prefix and a hash",
        parts -> inner.apply(parts.group(1)),
        dialects);
  }

  @Override
  public boolean recognizes(String text) {
    return start.matcher(text).lookingAt();
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    return reader.apply(Syntax.match(pattern, text, shape));
  }
}
