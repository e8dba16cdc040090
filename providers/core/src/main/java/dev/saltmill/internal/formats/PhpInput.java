package dev.saltmill.internal.formats;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a PHP application does to a password before its hash function sees it.
 *
 * @param escapes whether quotes and backslashes get a backslash, as WordPress does to all form
 *     input
 * @param inner what the hash function itself then does, if anything
 */
record PhpInput(String id, boolean escapes, @Nullable Dialect inner) implements Dialect {
  private static final String TRIMMED = " \t\r\n\u000b\0";
  private static final String ESCAPED = "'\"\\";

  @Override
  public byte[] prepare(byte[] password, Setting setting) {
    byte[] buffer = new byte[2 * password.length];
    int length = 0;
    for (byte b : password) {
      if (escapes && (b == 0 || ESCAPED.indexOf(b) >= 0)) {
        buffer[length++] = '\\';
      }
      buffer[length++] = escapes && b == 0 ? (byte) '0' : b;
    }
    int start = 0;
    while (start < length && isTrimmed(buffer[start])) {
      start++;
    }
    while (start < length && isTrimmed(buffer[length - 1])) {
      length--;
    }
    byte[] trimmed = Arrays.copyOfRange(buffer, start, length);
    byte[] input = inner == null ? trimmed.clone() : inner.prepare(trimmed, setting);
    Arrays.fill(buffer, (byte) 0);
    Arrays.fill(trimmed, (byte) 0);
    return input;
  }

  @Override
  public byte[] finish(byte[] output) {
    return inner == null ? output.clone() : inner.finish(output);
  }

  @Override
  public boolean blurs(byte[] password) {
    return password.length > 0
        && (isTrimmed(password[0]) || isTrimmed(password[password.length - 1]));
  }

  private static boolean isTrimmed(byte b) {
    return TRIMMED.indexOf(b) >= 0;
  }

  /** The option that asks for the login form's treatment, which the stored string cannot show. */
  static final String OPTION = "login_form";

  static boolean isAskedFor(FormatOptions options) {
    return options.find(OPTION).isPresent()
        && options.choose(OPTION, Map.of("true", true, "false", false));
  }
}
