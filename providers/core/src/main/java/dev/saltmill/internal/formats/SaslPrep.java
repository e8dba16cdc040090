package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Properties;
import java.util.stream.IntStream;

/**
 * SASLprep (RFC 4013) as PostgreSQL applies it. It looks for prohibited characters before
 * normalizing, not after, and hashes the password untouched if it finds one.
 */
final class SaslPrep {
  private static final Properties TABLES = load();
  private static final BitSet SPACE = table("space");
  private static final BitSet NOTHING = table("nothing");
  private static final BitSet PROHIBITED = table("prohibited");
  private static final BitSet RIGHT_TO_LEFT = table("right-to-left");
  private static final BitSet LEFT_TO_RIGHT = table("left-to-right");

  private SaslPrep() {}

  /** The bytes to hash, in a new array. */
  static byte[] asPostgresDoes(byte[] utf8) {
    if (IntStream.range(0, utf8.length).allMatch(i -> utf8[i] >= 0)) {
      return utf8.clone();
    }
    int[] mapped =
        new String(utf8, UTF_8)
            .codePoints()
            .map(c -> SPACE.get(c) ? ' ' : c)
            .filter(c -> !NOTHING.get(c))
            .toArray();
    if (mapped.length == 0 || hasAny(mapped, PROHIBITED) || mixesDirections(mapped)) {
      return utf8.clone();
    }
    return Normalizer.normalize(new String(mapped, 0, mapped.length), Normalizer.Form.NFKC)
        .getBytes(UTF_8);
  }

  private static boolean mixesDirections(int[] text) {
    return hasAny(text, RIGHT_TO_LEFT)
        && (hasAny(text, LEFT_TO_RIGHT)
            || !RIGHT_TO_LEFT.get(text[0])
            || !RIGHT_TO_LEFT.get(text[text.length - 1]));
  }

  private static boolean hasAny(int[] text, BitSet table) {
    return IntStream.of(text).anyMatch(table::get);
  }

  private static BitSet table(String name) {
    var table = new BitSet();
    for (String range : TABLES.getProperty(name).split(" ", -1)) {
      String[] ends = range.split("-", -1);
      table.set(Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16) + 1);
    }
    return table;
  }

  private static Properties load() {
    try (InputStream in = SaslPrep.class.getResourceAsStream("stringprep.properties")) {
      var tables = new Properties();
      tables.load(in);
      return tables;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
