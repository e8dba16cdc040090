package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.scheme.Parameters;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The systems that keep a key in hex, its salt, and its algorithm with the costs in three columns.
 */
enum AlgorithmColumnFormat implements Format {
  GITEA("gitea") {
    @Override
    Reading read(byte[] key, FormatOptions options) {
      String[] spec =
          options
              .get(
                  ALGORITHM,
                  name ->
                      Syntax.match(
                          GITEA_SPEC,
                          GITEA_FIRST_COSTS.getOrDefault(name, name),
                          "pbkdf2$iterations$length, scrypt$N$r$p$length or argon2$t$m$p$length"))
              .group()
              .split("\\$", -1);
      // Old salts are ten characters of text, and later ones are hex.
      byte[] salt =
          options.get(
              SALT, text -> text.length() == 10 ? text.getBytes(UTF_8) : Syntax.hex(text, "it"));
      Readings.sized(key, Integer.parseInt(spec[spec.length - 1]));
      long first = Long.parseLong(spec[1]);
      return switch (spec[0]) {
        case "pbkdf2" -> Readings.pbkdf2(DigestAlgorithm.SHA256, first, salt, key);
        case "scrypt" -> Readings.scrypt(spec[1], spec[2], spec[3], salt, key);
        default ->
            Reading.of(
                "argon2id",
                Parameters.of("m", Long.parseLong(spec[2]))
                    .and("t", first)
                    .and("p", Long.parseLong(spec[3]))
                    .and("v", 19),
                salt,
                key);
      };
    }
  },

  DISCOURSE("discourse") {
    @Override
    Reading read(byte[] key, FormatOptions options) {
      Matcher spec =
          options.get(
              ALGORITHM, text -> Syntax.match(DISCOURSE_SPEC, text, "$pbkdf2-sha256$i=N,l=32$"));
      return Readings.pbkdf2(
          Readings.algorithm(spec.group(1)),
          Long.parseLong(spec.group(2)),
          options.get(SALT).getBytes(UTF_8),
          Readings.sized(key, Integer.parseInt(spec.group(3))));
    }
  };

  private static final String ALGORITHM = "algorithm";
  private static final String SALT = "salt";
  private static final Pattern GITEA_SPEC =
      Pattern.compile("pbkdf2(?:\\$\\d{1,9}){2}|(?:scrypt|argon2)(?:\\$\\d{1,9}){4}");
  private static final Pattern DISCOURSE_SPEC =
      Pattern.compile("\\$pbkdf2-(sha1|sha256|sha512)\\$i=(\\d{1,9}),l=(\\d{1,9})\\$");

  /** What a bare name means in a row. The same name in app.ini may stand for higher costs. */
  private static final Map<String, String> GITEA_FIRST_COSTS =
      Map.of(
          "", "pbkdf2$10000$50",
          "pbkdf2", "pbkdf2$10000$50",
          "scrypt", "scrypt$65536$16$2$50",
          "argon2", "argon2$2$65536$8$50");

  private final String id;

  AlgorithmColumnFormat(String id) {
    this.id = id;
  }

  abstract Reading read(byte[] key, FormatOptions options);

  @Override
  public Reading read(String text, FormatOptions options) {
    return read(Syntax.hex(text, "the digest"), options);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public Set<String> options() {
    return Set.of(ALGORITHM, SALT);
  }
}
