package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Crypt64;
import dev.saltmill.internal.schemes.UnixCrypt;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code $1$}, {@code $apr1$}, {@code $5$} and {@code $6$}. */
record UnixCryptFormat(UnixCrypt scheme) implements Format {
  private static final Pattern SHAPE =
      Pattern.compile("\\$(\\w+\\$)(?:rounds=([^$]*)\\$)?([^$]*)\\$(" + Crypt64.CHAR + "+)");

  @Override
  public String id() {
    return scheme.id();
  }

  @Override
  public boolean recognizes(String text) {
    return text.startsWith(scheme.prefix());
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher parts =
        Syntax.match(SHAPE, recognizes(text) ? text : "", scheme.prefix() + "salt$digest");
    Parameters parameters =
        parts.group(2) == null
            ? Parameters.NONE
            : Parameters.of("rounds", Syntax.number(parts.group(2), "rounds"));
    return Reading.of(
        id(), parameters, parts.group(3).getBytes(UTF_8), Crypt64.decode(parts.group(4)));
  }

  @Override
  public Optional<String> write(Setting setting, byte[] digest) {
    return Optional.of(setting)
        .filter(s -> s.scheme().equals(id()))
        .map(s -> scheme.spell(s) + "$" + Crypt64.encode(digest));
  }
}
