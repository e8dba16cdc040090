package dev.saltmill;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.saltmill");

  @Test
  void theLibraryUsesOnlyTheJdkBouncyCastleAndCommonsCodec() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.saltmill..",
            "java..",
            "javax.crypto..",
            "org.apache.commons.codec.digest..",
            "org.bouncycastle..",
            "org.jspecify..")
        .check(LIBRARY);
  }

  @Test
  void packagesDependOneWay() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(LIBRARY);
  }

  @Test
  void pepperingOnlyOpensAndSeals() {
    noClasses()
        .that()
        .belongToAnyOf(Peppering.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Job.class, StoredHash.class, Password.class, Limits.class)
        .check(LIBRARY);
  }

  @Test
  void thePlugInInterfacesStandAlone() {
    noClasses()
        .that()
        .resideInAnyPackage("..error", "..scheme", "..format")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..internal..")
        .check(LIBRARY);
  }
}
