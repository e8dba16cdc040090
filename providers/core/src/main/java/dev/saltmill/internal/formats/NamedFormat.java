package dev.saltmill.internal.formats;

/**
 * A format with no options, whose strings do not describe themselves or look like another's.
 *
 * @param takesOver the other formats' strings that are this one's when it is named
 */
record NamedFormat(
    String id, Predicate<String> takesOver, Function<String, Reading> reader, List<Dialect> dialects)
    implements Format, Claiming {

  static Format of(
      String id, String pattern, String shape, Function<Matcher, Reading> reader, Dialect... dialects) {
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
