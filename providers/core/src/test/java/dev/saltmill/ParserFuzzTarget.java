package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.recipe.BoundRecipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Jazzer target for every parser; providers/core/fuzz runs it. An input is a hash, then
 * optionally a format and its options as name=value, separated by the byte 0x1f.
 */
public final class ParserFuzzTarget {
  private static final String SEPARATOR = "\u001f";
  private static final Saltmill SALTMILL = Mills.with("argon2id:m=8,t=1,p=1");

  private ParserFuzzTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = new String(input, UTF_8).split(SEPARATOR, -1);
    var options = new HashMap<String, String>();
    Stream.of(parts)
        .skip(2)
        .map(option -> (option + "=").split("=", 2))
        .forEach(pair -> options.put(pair[0], pair[1].replaceFirst("=$", "")));
    StoredHash stored;
    UpgradePlan plan;
    try {
      stored = SALTMILL.read(parts[0], parts.length > 1 ? parts[1] : null, options);
      plan = SALTMILL.planUpgrade(stored);
    } catch (SaltmillException refused) {
      assertThat(refused.getMessage()).hasSizeLessThan(1200);
      return;
    }
    // From here on any exception is a finding: what was accepted must run, wrap, and read again.
    String upgraded = plan.job().run().hash();
    assertThat(upgraded).hasSize(plan.length());
    assertThat(SALTMILL.upgrade(upgraded).changed()).isFalse();
    if (SALTMILL.inspect(stored).cost().work() < 1500 && !needsSecret(SALTMILL.read(upgraded))) {
      assertThat(signsIn(SALTMILL.read(upgraded))).isEqualTo(signsIn(stored));
    }
  }

  /** {@link RecipeFuzzTarget} runs those. */
  private static boolean needsSecret(StoredHash stored) {
    return !stored.isLocked()
        && stored.layers().base().recipe().flatMap(BoundRecipe::missingSecret).isPresent();
  }

  private static boolean signsIn(StoredHash stored) {
    try (Password password = Password.of("p\u00e4ss ")) {
      return SALTMILL.planVerify(password, stored).run().valid();
    }
  }

  static Stream<String> seeds() {
    Stream<String> foreign =
        Stream.of(
                "corpus/hashes",
                "corpus/untidy",
                "corpus/malformed",
                "corpus/families",
                "vectors/layered",
                "vectors/options")
            .flatMap(name -> TestData.lines(name).stream())
            .map(
                line ->
                    line.get("hash").asString()
                        + (line.has("format") ? SEPARATOR + line.get("format").asString() : "")
                        + CorpusTest.optionsOf(line).entrySet().stream()
                            .map(option -> SEPARATOR + option)
                            .collect(Collectors.joining()));
    Stream<String> wrapped =
        CorpusTest.lines()
            .map(
                line ->
                    SALTMILL
                        .planUpgrade(CorpusTest.read(line, line.get("hash").asString()))
                        .job()
                        .run()
                        .hash());
    String salted =
        String.join(
            SEPARATOR,
            "00".repeat(16),
            "salted-digest",
            "algorithm=md5",
            "order=salt-password",
            "salt=00",
            "salt_encoding=hex",
            "normalization=nfc");
    Stream<String> recorded =
        RecipeVectorsTest.layered().stream().limit(2).map(line -> line.get("hash").asString());
    return Stream.of(foreign, wrapped, recorded, Stream.of(salted))
        .flatMap(seeds -> seeds)
        .distinct();
  }

  /** Writes the seeds into a folder. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    for (String seed : seeds().toList()) {
      Files.writeString(folder.resolve("seed" + seed.hashCode()), seed);
    }
  }
}
