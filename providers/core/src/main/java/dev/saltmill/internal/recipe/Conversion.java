package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.StrictBase64;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Bcrypt;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.stream.IntStream;
import org.bouncycastle.util.encoders.Hex;

/** The functions of a recipe that hide nothing. Each takes one value and returns a new array. */
enum Conversion {
  HEX,
  UNHEX,
  BASE64,
  UNBASE64,
  UPPER,
  LOWER,
  TRIM,
  HTML,
  NFC,
  NFKC,
  LATIN1,
  UTF16LE,
  /** What Symfony gives bcrypt in place of a password that bcrypt would cut. */
  SYMFONY;

  private static final String TRIMMED = " \t\r\n\u000b\0";

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Putting a run of combining marks in order takes time with the square of its length. */
  double work(double bytes) {
    return switch (this) {
      case NFC, NFKC -> 1 + bytes + bytes * bytes / 512;
      case HTML, UNBASE64, UNHEX -> 1 + bytes / 8;
      default -> 0.5 + bytes / 64;
    };
  }

  byte[] apply(byte[] value) {
    return switch (this) {
      case HEX -> Hex.encode(value);
      case UNHEX -> Syntax.hex(new String(value, ISO_8859_1), "what unhex is given");
      case BASE64 -> Base64.getEncoder().encode(value);
      case UNBASE64 -> unbase64(value);
      case UPPER -> shift(value, 'a', 'A');
      case LOWER -> shift(value, 'A', 'a');
      case TRIM -> trim(value);
      case HTML -> html(value);
      case NFC, NFKC ->
          Normalizer.normalize(new String(value, UTF_8), Normalizer.Form.valueOf(name()))
              .getBytes(UTF_8);
      case LATIN1 -> new String(value, UTF_8).getBytes(ISO_8859_1);
      case UTF16LE -> new String(value, UTF_8).getBytes(UTF_16LE);
      case SYMFONY -> symfony(value);
    };
  }

  /** Whether it may have dropped something that tells this value from others. */
  boolean lost(byte[] value, byte[] result) {
    return switch (this) {
      case UPPER, LOWER, TRIM -> !Arrays.equals(value, result);
      // Even a typed question mark may stand where the real password has a character that was lost.
      case LATIN1 -> count(result, '?') > 0;
      default -> false;
    };
  }

  private static long count(byte[] value, char wanted) {
    return IntStream.range(0, value.length).filter(i -> value[i] == wanted).count();
  }

  /** As PHP's base64_decode, which skips whatever is not a digit. */
  private static byte[] unbase64(byte[] value) {
    var digits = new StringBuilder();
    for (byte b : value) {
      if (b == '+' || b == '/' || (b > 0 && Character.isLetterOrDigit(b))) {
        digits.append((char) b);
      }
    }
    return StrictBase64.decode(
        digits.substring(0, digits.length() - (digits.length() % 4 == 1 ? 1 : 0)));
  }

  private static byte[] shift(byte[] value, char from, char to) {
    byte[] result = value.clone();
    for (int i = 0; i < result.length; i++) {
      if (result[i] >= from && result[i] < from + 26) {
        result[i] = (byte) (result[i] - from + to);
      }
    }
    return result;
  }

  private static byte[] trim(byte[] value) {
    int start = 0;
    int end = value.length;
    while (start < end && TRIMMED.indexOf(value[start]) >= 0) {
      start++;
    }
    while (start < end && TRIMMED.indexOf(value[end - 1]) >= 0) {
      end--;
    }
    return Arrays.copyOfRange(value, start, end);
  }

  private static byte[] html(byte[] value) {
    ByteBuffer escaped = ByteBuffer.allocate("&quot;".length() * value.length);
    for (byte b : value) {
      switch (b) {
        case '&' -> escaped.put("&amp;".getBytes(UTF_8));
        case '<' -> escaped.put("&lt;".getBytes(UTF_8));
        case '>' -> escaped.put("&gt;".getBytes(UTF_8));
        case '"' -> escaped.put("&quot;".getBytes(UTF_8));
        default -> escaped.put(b);
      }
    }
    byte[] result = Arrays.copyOf(escaped.array(), escaped.position());
    Arrays.fill(escaped.array(), (byte) 0);
    return result;
  }

  private static byte[] symfony(byte[] value) {
    if (value.length <= Bcrypt.KEY_BYTES && count(value, '\0') == 0) {
      return value.clone();
    }
    byte[] digest = Digest.SHA512.of(value);
    byte[] text = BASE64.apply(digest);
    Arrays.fill(digest, (byte) 0);
    return text;
  }
}
