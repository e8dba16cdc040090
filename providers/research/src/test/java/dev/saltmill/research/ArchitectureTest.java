package dev.saltmill.research;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PLUG_IN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.saltmill.research");

  @Test
  void itUsesOnlyWhatAnyThirdPartyCould() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.saltmill.internal..")
        .check(PLUG_IN);
  }

  @Test
  void itLeavesTheJdksBase64DecoderToStrictBase64() {
    noClasses().should().dependOnClassesThat().belongToAnyOf(Base64.Decoder.class).check(PLUG_IN);
  }

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.saltmill.(**)").should().beFreeOfCycles().check(PLUG_IN);
  }
}
