package dev.saltmill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RecipeFuzzTest {
  private static final Pattern TOKEN = Pattern.compile("\\$?\\w+|'[^']*'|.");

  /** A short seeded run, which swaps the words and signs of sound recipes. */
  @Test
  void changedRecipesAreRefusedOrKeepTheirVerdicts() {
    List<List<String>> seeds =
        RecipeFuzzTarget.seeds()
            .map(seed -> TOKEN.matcher(seed).results().map(found -> found.group()).toList())
            .toList();
    var random = new Random(16);
    int ran = 0;
    for (int i = 0; i < 4000; i++) {
      var tokens = new ArrayList<>(seeds.get(random.nextInt(seeds.size())));
      List<String> donor = seeds.get(random.nextInt(seeds.size()));
      tokens.set(random.nextInt(tokens.size()), donor.get(random.nextInt(donor.size())));
      String recipe = String.join("", tokens);
      try {
        ran += RecipeFuzzTarget.check(recipe) ? 1 : 0;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError(recipe, e);
      }
    }
    assertThat(ran).isBetween(400, 3600);
  }
}
