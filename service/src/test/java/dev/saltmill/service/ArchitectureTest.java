package dev.saltmill.service;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.saltmill.Job;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses SERVICE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.saltmill.service");

  @Test
  void theServiceHashesOnlyThroughTheLibrarysPublicApi() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.saltmill.internal..", "org.bouncycastle..")
        .check(SERVICE);
  }

  @Test
  void base64IsCheckedBeforeTheJdkDecodesIt() {
    noClasses().should().dependOnClassesThat().belongToAnyOf(Base64.Decoder.class).check(SERVICE);
  }

  @Test
  void featuresDependOneWay() {
    slices().matching("dev.saltmill.(**)").should().beFreeOfCycles().check(SERVICE);
  }

  @Test
  void requestThreadsNeverHash() {
    noClasses()
        .that()
        .resideInAnyPackage("..hashing..", "..credentials..", "..throttle..")
        .should()
        .callMethod(Job.class, "run")
        .orShould()
        .callMethod(Saltmill.class, "hash", CharSequence.class)
        .orShould()
        .callMethod(Saltmill.class, "verify", CharSequence.class, String.class)
        .orShould()
        .callMethod(Saltmill.class, "verify", CharSequence.class, StoredHash.class)
        .orShould()
        .callMethod(Saltmill.class, "upgrade", String.class)
        .check(SERVICE);
  }
}
