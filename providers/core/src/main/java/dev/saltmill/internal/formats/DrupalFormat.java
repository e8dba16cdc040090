package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Crypt64;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.Phpass;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Drupal 7: phpass with SHA-512, cut to 258 bits. After a {@code U}, its input is Drupal 6's hex
 * MD5.
 */
final class DrupalFormat implements Format {
  private static final Pattern SHAPE =
      Pattern.compile("(U?)\\$S\\$(%1$s)([!-~]{8})(%1$s{43})".formatted(Crypt64.CHAR));
  private static final Dialect MD5 =
      new PreHash(
          "md5",
          (password, setting) -> DigestAlgorithm.MD5.create().digest(password),
          PreHash::hex);
  private static final Dialect PLAIN = new Cut("drupal", false);
  private static final Dialect UPDATED = new Cut("drupal-u", true);
  private static final Dialect PLAIN_FORM = new PhpInput("drupal-form", false, PLAIN);
  private static final Dialect UPDATED_FORM = new PhpInput("drupal-u-form", false, UPDATED);

  private record Cut(String id, boolean fromMd5) implements Dialect {
    @Override
    public byte[] prepare(byte[] password, Setting setting) {
      return fromMd5 ? MD5.prepare(password, setting) : password.clone();
    }

    @Override
    public byte[] finish(byte[] output) {
      byte[] digest = Arrays.copyOf(output, 33);
      digest[32] &= 3;
      return digest;
    }
  }

  @Override
  public String id() {
    return "drupal7";
  }

  @Override
  public boolean recognizes(String text) {
    return text.startsWith("$S$") || text.startsWith("U$S$");
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher parts = Syntax.match(SHAPE, text, "$S$ and 52 characters");
    boolean updated = !parts.group(1).isEmpty();
    Dialect dialect =
        PhpInput.isAskedFor(options)
            ? (updated ? UPDATED_FORM : PLAIN_FORM)
            : (updated ? UPDATED : PLAIN);
    var setting =
        new Setting(
            Phpass.SHA512.id(),
            Parameters.of("cost", Crypt64.number(parts.group(2))),
            parts.group(3).getBytes(US_ASCII),
            Phpass.SHA512.outputBytes());
    // Six more zero bits make whole bytes.
    return new Reading(setting, dialect, Crypt64.decode(parts.group(4) + "."));
  }

  @Override
  public Set<String> options() {
    return Set.of(PhpInput.OPTION);
  }

  @Override
  public List<Dialect> dialects() {
    return List.of(PLAIN, UPDATED, PLAIN_FORM, UPDATED_FORM);
  }
}
