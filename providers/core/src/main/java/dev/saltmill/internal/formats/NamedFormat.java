package dev.saltmill.internal.formats;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format with no options, whose strings do not describe themselves or look like another's.
 *
 * @param takesOver the other formats' strings that are this one's when it is named
 */
record NamedFormat(
    String id,
    Predicate<String> takesOver,
    Function<String, Reading> reader,
    List<Dialect> dialects)
    implements Format {

  static Format of(
      String id,
      String pattern,
      String shape,
      Function<Matcher, Reading> reader,
      Dialect... dialects) {
    Pattern compiled = Pattern.compile(pattern);
    return new NamedFormat(
        id,
        text -> false,
        text -> reader.apply(Syntax.match(compiled, text, shape)),
        List.of(dialects));
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public boolean claims(String text, FormatOptions options) {
    return takesOver.test(text);
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    return reader.apply(text);
  }
}
