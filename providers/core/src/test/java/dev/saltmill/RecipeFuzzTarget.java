package dev.saltmill;

import static dev.saltmill.Mills.BCRYPT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.recipe.Recipe;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.scheme.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Jazzer target whose input is a recipe; providers/core/fuzz runs it. */
public final class RecipeFuzzTarget {
  private static final Saltmill SALTMILL = Mills.with("argon2id:m=8,t=1,p=1");
  private static final Catalog CATALOG = new Catalog(List.of(new JavaProvider()), false);
  private static final String SALT = "00c0ffee";
  private static final String SALT2 = "Sa<lt> \u00e9";
  private static final String SECRET = "0badf00d";
  private static final String WORD = " P\u00e4ss&word";
  private static final long QUICK_WORK = 5000;

  private RecipeFuzzTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    check(new String(input, UTF_8));
  }

  /** Returns whether the recipe was sound and cheap enough to be run. */
  static boolean check(String recipe) {
    StoredHash blank;
    try {
      int bytes =
          Recipe.parse(recipe)
              .salted(SALT.getBytes(UTF_8), SALT2.getBytes(UTF_8))
              .withSecret(SECRET.getBytes(UTF_8))
              .price(WORD.getBytes(UTF_8))
              .resultBytes();
      blank = read(recipe.strip().startsWith("bcrypt") ? BCRYPT : "00".repeat(bytes), recipe);
      SALTMILL.planUpgrade(blank);
    } catch (SaltmillException refused) {
      assertThat(refused.getMessage()).hasSizeLessThan(400).doesNotContain(SECRET, SALT);
      return false;
    }
    if (SALTMILL.inspect(blank).cost().work() > QUICK_WORK
        || blank.layers().base().recipe().isEmpty()) {
      return false;
    }
    // From here on any exception is a finding: what was accepted must run, wrap, and read again.
    byte[] digest = blank.layers().digest(Input.of(WORD.getBytes(UTF_8)), CATALOG);
    assertThat(digest).hasSize(blank.layers().digestBytes());
    assertThat(new String(digest, UTF_8)).doesNotContain(WORD);
    if (blank.layers().base().setting().scheme().equals("recipe")) {
      checkVerdicts(read(HexFormat.of().formatHex(digest), recipe));
    }
    try (Password password = Password.of(WORD)) {
      ResetAdvice.isDue(SALTMILL, password, blank);
    }
    return true;
  }

  private static void checkVerdicts(StoredHash stored) {
    String upgraded = SALTMILL.planUpgrade(stored).job().run().hash();
    for (StoredHash hash :
        List.of(stored, SALTMILL.read(upgraded, null, Map.of("secret", SECRET)))) {
      assertThat(Recipes.signsIn(SALTMILL, WORD, hash)).isTrue();
      assertThat(Recipes.signsIn(SALTMILL, "other", hash)).isFalse();
    }
  }

  private static StoredHash read(String hash, String recipe) {
    return Recipes.read(SALTMILL, hash, recipe, "salt", SALT, "salt2", SALT2, "secret", SECRET);
  }

  static Stream<String> seeds() {
    return RecipeVectorsTest.lines().stream()
        .map(line -> line.at("/extra/recipe").asString())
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
