package dev.saltmill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.provider.JavaProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every function of a recipe, against what PHP and Python compute. */
class RecipeVectorsTest {
  private static final Saltmill PLAIN = Peppers.active(null).withContext("42");
  private static final Saltmill PEPPERED = Peppers.active(Peppers.ONE).withContext("42");
  private static final Saltmill JAVA =
      Saltmill.builder().providers(List.of(JavaProvider.NAME)).build();

  static List<JsonNode> lines() {
    return TestData.lines("vectors/recipes");
  }

  static List<JsonNode> layered() {
    return TestData.lines("vectors/layered-recipes");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("lines")
  void keepsItsVerdictsWithNoOptionButTheSecret(JsonNode line) {
    Map<String, String> options = CorpusTest.optionsOf(line);
    var secret = new HashMap<>(options);
    secret.keySet().retainAll(Set.of("secret"));
    String hash = line.get("hash").asString();
    StoredHash stored = PLAIN.read(hash, "recipe", options);
    String peppered = PEPPERED.planUpgrade(stored).job().run().hash();

    assertThat(stored.format()).isEqualTo("recipe");
    assertVerdicts(PLAIN, line, stored);
    assertVerdicts(JAVA, line, JAVA.read(hash, "recipe", options));
    for (String kept :
        List.of(
            PLAIN.planUpgrade(stored).job().run().hash(),
            peppered,
            PLAIN.planRemovePepper(PLAIN.read(peppered)).job().run().hash(),
            PLAIN.planImport(stored).run(),
            PEPPERED.planImport(stored).run(),
            PLAIN.verify(line.get("password").asString(), stored).upgradedHash().orElseThrow())) {
      assertVerdicts(PLAIN, line, PLAIN.read(kept, null, secret));
      // A caller who goes on sending every option locks nobody out.
      assertThat(
              Recipes.signsIn(
                  PLAIN, line.get("password").asString(), PLAIN.read(kept, "recipe", options)))
          .as(kept)
          .isTrue();
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("layered")
  void readsTheDocumentedString(JsonNode line) {
    String hash = line.get("hash").asString();
    Map<String, String> options =
        line.has("secret") ? Map.of("secret", line.get("secret").asString()) : Map.of();
    StoredHash stored = PLAIN.read(hash, null, options);

    assertVerdicts(PLAIN, line, stored);
    assertThat(stored.layers().base().recipe().orElseThrow().hasOtherSecret()).isFalse();
  }

  private static void assertVerdicts(Saltmill saltmill, JsonNode line, StoredHash stored) {
    String password = line.get("password").asString();
    assertThat(Recipes.signsIn(saltmill, password, stored)).as("%s", line).isTrue();
    assertThat(Recipes.signsIn(saltmill, "not" + password, stored)).as("%s", line).isFalse();
  }
}
