package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Crypt64;
import dev.saltmill.internal.schemes.DesCrypt;
import dev.saltmill.scheme.Parameters;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** These strings could be anything, so they need a label or the format's name. */
final class DesCryptFormat implements Format {
  private static final String LABEL = "(?i:\\{(?:DES-)?CRYPT\\})";
  private static final Pattern START = Pattern.compile(LABEL + Crypt64.CHAR);
  private static final Pattern SHAPE =
      Pattern.compile(LABEL + "?(%1$s{2})((?:%1$s{11}){1,16})".formatted(Crypt64.CHAR));
  private static final Dialect SEVEN_BITS = new SevenBits();

  @Override
  public String id() {
    return DesCrypt.ID;
  }

  @Override
  public boolean recognizes(String text) {
    return START.matcher(text).lookingAt();
  }

  @Override
  public List<Dialect> dialects() {
    return List.of(SEVEN_BITS);
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher parts =
        Syntax.match(
            SHAPE, text, "of 13 characters of ./0-9A-Za-z, or 11 more for each block of bigcrypt");
    byte[] salt = parts.group(1).getBytes(US_ASCII);
    return Reading.of(DesCrypt.ID, Parameters.NONE, salt, DesCrypt.decode(parts.group(2)))
        .via(SEVEN_BITS);
  }

  /** Changes nothing, but knows that the scheme drops each byte's high bit. */
  private record SevenBits() implements Dialect {
    @Override
    public String id() {
      return "7bit";
    }

    @Override
    public boolean blurs(byte[] password) {
      return IntStream.range(0, password.length).anyMatch(i -> password[i] < 0);
    }
  }
}
