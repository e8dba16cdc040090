package dev.saltmill.api;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.saltmill.format.StrictBase64;
import java.util.Base64;
import org.junit.jupiter.api.Test;

/** The Java client's build runs this class too. */
class Base64DecoderTest {
  @Test
  void onlyStrictBase64ReachesTheJdksDecoder() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(StrictBase64.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Base64.Decoder.class)
        .check(new ClassFileImporter().importPath("target/classes"));
  }
}
