package dev.saltmill;

import static dev.saltmill.Dependence.ARGON2_INPUTS;
import static dev.saltmill.Dependence.NORMAL_FORM;
import static dev.saltmill.Dependence.OTHER_FORMAT;
import static dev.saltmill.Dependence.OWN_FORMAT;
import static dev.saltmill.Dependence.PEPPERED;
import static dev.saltmill.Dependence.PREFIX;
import static dev.saltmill.Dependence.RECIPE;
import static dev.saltmill.Dependence.RELIEF;
import static dev.saltmill.Dependence.SPELLING;
import static dev.saltmill.Dependence.WRAPPED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class SpellingTest {
  private static final String CHEAP = "argon2id:m=64,t=1,p=1";
  private static final Saltmill MILL = Saltmill.create().withTarget(CHEAP);
  private static final Saltmill PEPPERING =
      Peppers.active(Peppers.ONE).withTarget(CHEAP).withContext("42");
  private static final String BARE = MILL.hash("pw");
  private static final String BCRYPT = MILL.withTarget("bcrypt:cost=4").hash("pw");

  static List<JsonNode> vectors() {
    return TestData.lines("vectors/spellings");
  }

  @ParameterizedTest
  @MethodSource("vectors")
  void writesWhatDjangoAccepted(JsonNode line) {
    for (Spelling spelling : List.of(Spelling.DJANGO, Spelling.PLAIN)) {
      String expected = line.get(spelling.id()).asString();
      assertThat(spelling.spell(MILL, line.get("hash").asString())).isEqualTo(expected);
      assertThat(spelling.plan(MILL, MILL.read(expected)).changes()).isFalse();
      assertThat(spelling.dependences(MILL, MILL.read(expected))).isEmpty();
      assertThat(MILL.verify(line.get("password").asString(), expected).valid()).isTrue();
    }
  }

  static Stream<Arguments> needSaltmill() {
    StoredHash recipe = MILL.read(BCRYPT, "recipe", Map.of("recipe", "bcrypt(md5($p))"));
    StoredHash dialect = MILL.read("bcrypt_sha256$" + BCRYPT);
    return Stream.of(
        Arguments.of(WRAPPED, MILL.upgrade(BCRYPT).hash()),
        Arguments.of(WRAPPED, MILL.withTarget("argon2id:m=128,t=1,p=1").upgrade(BARE).hash()),
        Arguments.of(WRAPPED, MILL.planUpgrade(dialect).job().run().hash()),
        Arguments.of(PEPPERED, PEPPERING.hash("pw")),
        Arguments.of(RELIEF, MILL.withTarget(CHEAP + ",relief=tag").hash("pw")),
        Arguments.of(NORMAL_FORM, MILL.withTarget(CHEAP + ",nf=nfkc").hash("pw")),
        Arguments.of(RECIPE, MILL.planImport(recipe).run()),
        Arguments.of(ARGON2_INPUTS, BARE.replace("p=1$", "p=1,data=YWQ$")),
        Arguments.of(ARGON2_INPUTS, BARE.replace("p=1$", "p=1,keyid=b2xk$")),
        Arguments.of(OWN_FORMAT, MILL.withTarget("pbkdf2-sha256:i=1000").hash("pw")));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("needSaltmill")
  void aHashThatNeedsSaltmillKeepsItsStringAndItsPrefix(Dependence reason, String hash) {
    assertThat(Dependence.of(MILL, MILL.read(hash))).containsExactly(reason);
    for (Spelling spelling : Spelling.values()) {
      assertThat(spelling.spell(MILL, hash)).isEqualTo(hash);
      for (String prefix : StoredHash.PREFIXES) {
        assertThat(spelling.spell(MILL, prefix + hash)).isEqualTo(prefix + hash);
        assertThat(spelling.dependences(MILL, MILL.read(prefix + hash)))
            .containsExactly(reason, PREFIX);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatOptionsChangeIsNeitherRespelledNorRecorded(Spelling spelling) {
    for (StoredHash stored :
        List.of(
            MILL.read("argon2" + BARE, "django-argon2", Map.of("normalization", "nfc")),
            MILL.read("{saltmill}" + BARE, "recipe", Map.of("recipe", "argon2(md5($p))")),
            MILL.read("0".repeat(32), "hex-md5", Map.of("algorithm", "md5")))) {
      assertThat(spelling.planRemovePepper(PEPPERING, stored).changes()).isFalse();
      assertThat(spelling.dependences(MILL, stored)).contains(OTHER_FORMAT);
    }
  }

  @ParameterizedTest
  @EnumSource
  void whatSomeLibraryRefusesStaysAsItIs(Spelling spelling) {
    String shortTag = BARE.substring(0, BARE.lastIndexOf('$') + 1) + "A".repeat(16);
    for (String hash : List.of(BARE.replace("v=19", "v=16"), shortTag, BCRYPT, "!")) {
      assertThat(spelling.spell(MILL, "{saltmill}" + hash)).isEqualTo("{saltmill}" + hash);
    }
  }

  @ParameterizedTest
  @EnumSource
  void thePepperComesOffAndOnlyAFreeHashLosesItsPrefix(Spelling spelling) {
    String free = "{saltmill}" + PEPPERING.upgrade(BARE).hash();
    String wrapped = "{saltmill}" + PEPPERING.upgrade(BCRYPT).hash();

    UpgradePlan plan = spelling.planRemovePepper(PEPPERING, PEPPERING.read(free));
    assertThat(plan.job().run().hash())
        .isEqualTo(spelling.spell(MILL, BARE))
        .hasSize(plan.length());

    String left = spelling.planRemovePepper(PEPPERING, PEPPERING.read(wrapped)).job().run().hash();
    assertThat(Dependence.of(MILL, MILL.read(left))).containsExactly(WRAPPED, PREFIX);
    assertThat(MILL.verify("pw", left).valid()).isTrue();
  }

  @Test
  void aFrameworkReadsItsOwnFormatsOnly() {
    assertThat(Dependence.of(MILL, MILL.read(BARE))).isEmpty();
    assertThat(Spelling.DJANGO.dependences(MILL, MILL.read(BARE))).containsExactly(SPELLING);
    assertThat(Spelling.DJANGO.dependences(MILL, MILL.read("bcrypt$" + BCRYPT))).isEmpty();
    assertThat(Spelling.SPRING.dependences(MILL, MILL.read(BCRYPT))).containsExactly(OTHER_FORMAT);
    assertThat(Spelling.PLAIN.dependences(MILL, MILL.read(BCRYPT))).isEmpty();
    assertThat(Spelling.PLAIN.dependences(MILL, MILL.read("{CRYPT}" + BCRYPT)))
        .containsExactly(OTHER_FORMAT);
  }

  @Test
  void thePaddingOfACharColumnIsNoReasonToWriteAgain() {
    assertThat(Spelling.DJANGO.plan(MILL, MILL.read("argon2" + BARE + "   ")).changes()).isFalse();
  }
}
