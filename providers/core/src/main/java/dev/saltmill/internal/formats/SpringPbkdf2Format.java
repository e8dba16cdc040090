package dev.saltmill.internal.formats;

import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.Pbkdf2;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Spring's {@code Pbkdf2PasswordEncoder}: a salt and then a key. The string holds none of the
 * encoder's settings, so its prefix stands for the defaults, and options give any others.
 */
record SpringPbkdf2Format(String id, String prefix, Map<String, String> defaults)
    implements Format {
  static final List<Format> ALL =
      List.of(
          of("spring-pbkdf2", "{pbkdf2}", "sha1", 185_000, 8),
          of("spring-pbkdf2-v5_8", "{pbkdf2@SpringSecurity_v5_8}", "sha256", 310_000, 16));

  private static Format of(String id, String prefix, String digest, int iterations, int saltBytes) {
    return new SpringPbkdf2Format(
        id,
        prefix,
        Map.of(
            "algorithm",
            digest,
            "iterations",
            Integer.toString(iterations),
            "salt_bytes",
            Integer.toString(saltBytes),
            "hash_bits",
            "256",
            "encoding",
            "hex"));
  }

  /** With a dollar sign, it is OpenLDAP's or Dovecot's. */
  @Override
  public boolean recognizes(String text) {
    return text.startsWith(prefix) && !text.contains("$");
  }

  @Override
  public Set<String> options() {
    return Set.of(
        "algorithm",
        "iterations",
        "salt_bytes",
        "hash_bits",
        "encoding",
        BoundRecipe.SECRET,
        BoundRecipe.SECRET_NAME);
  }

  @Override
  public Reading read(String text, FormatOptions given) {
    var values = new HashMap<>(defaults);
    values.putAll(given.values());
    var options = new FormatOptions(values);
    DigestAlgorithm digest = options.choose("algorithm", digests());
    long iterations = number(options, "iterations", 1, Integer.MAX_VALUE);
    int saltBytes = (int) number(options, "salt_bytes", 0, 1024);
    int keyBytes = (int) number(options, "hash_bits", 64, 8192) / 8;
    String body = text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    byte[] bytes =
        Readings.sized(
            options.choose("encoding", DigestFormats.ENCODINGS).apply(body), saltBytes + keyBytes);
    byte[] salt = Readings.head(bytes, saltBytes);
    byte[] key = Readings.tail(bytes, saltBytes);
    // Spring's own default is the empty secret.
    if (options.find(BoundRecipe.SECRET).orElse("").isEmpty()
        && options.find(BoundRecipe.SECRET_NAME).isEmpty()) {
      return Readings.pbkdf2(digest, iterations, salt, key);
    }
    return Recipe.parse("pbkdf2_%s($p,$s.$k,%s,%s)".formatted(digest.id(), iterations, keyBytes))
        .salted(salt)
        .keyed(options)
        .reading(key);
  }

  /** Takes {@code sha256}, and Spring's own {@code PBKDF2WithHmacSHA256}. */
  private static Map<String, DigestAlgorithm> digests() {
    var names = new HashMap<String, DigestAlgorithm>();
    for (Pbkdf2 scheme : Pbkdf2.values()) {
      names.put(scheme.digest().id(), scheme.digest());
      names.put("pbkdf2withhmac" + scheme.digest().id(), scheme.digest());
    }
    return names;
  }

  private static long number(FormatOptions options, String name, long min, long max) {
    long value = options.get(name, text -> Syntax.number(text, "it"));
    if (value < min || value > max) {
      throw FormatOptions.invalid(name, "must be from " + min + " to " + max);
    }
    return value;
  }
}
