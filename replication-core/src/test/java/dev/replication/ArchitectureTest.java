package dev.replication;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> STAGES =
      List.of(
          "support",
          "bits",
          "session",
          "ticket",
          "packet",
          "layout",
          "world",
          "snapshot",
          "interest",
          "wire",
          "send",
          "receive",
          "rpc",
          "smooth",
          "replay",
          "driver",
          "server",
          "host",
          "client",
          "inspection");
  private static final String INTERNAL = "dev.replication.internal..";
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.replication");

  @Test
  void everyInternalClassBelongsToAStage() {
    classes()
        .that()
        .resideInAPackage(INTERNAL)
        .should()
        .resideInAnyPackage(packagesOf(STAGES))
        .check(CORE);
  }

  @Test
  void eachStageUsesOnlyEarlierOnes() {
    for (int next = 1; next < STAGES.size(); next++) {
      noClasses()
          .that()
          .resideInAnyPackage(packagesOf(STAGES.subList(0, next)))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(packageOf(STAGES.get(next)))
          .check(CORE);
    }
  }

  @Test
  void noStageBelowTheFrameLoopsCallsADriver() {
    noClasses()
        .that()
        .resideInAnyPackage(packagesOf(STAGES.subList(0, STAGES.indexOf("driver"))))
        .should()
        .accessTargetWhere(
            targetOwner(nameMatching("dev\\.replication\\.Net(Driver|Server|Client)(\\$.*)?")))
        .check(CORE);
  }

  @Test
  void neitherEndUsesTheOther() {
    noClasses()
        .that()
        .resideInAnyPackage(packageOf("receive"), packageOf("client"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packageOf("send"), packageOf("server"), packageOf("interest"))
        .check(CORE);
  }

  @Test
  void theLibraryDoesNotDependOnItsTestingTools() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.replication.testing..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.replication.testing..")
        .check(CORE);
  }

  @Test
  void aJumpOfTheWallClockCannotMatterBecauseOnlyTheExpiryOfTicketsReadsIt() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(TicketKeys.class)
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching("java\\.(util\\.(Date|Calendar)|time\\.(Clock|Instant\\w*|\\w*DateTime))")
        .check(CORE);
  }

  @Test
  void noStaticFieldCanBeReplaced() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideInAPackage(INTERNAL)
        .should()
        .beFinal()
        .check(CORE);
  }

  @Test
  void coreOpensNoSocket() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.(net\\.\\w*Socket|nio\\.channels\\.\\w*(Socket|Datagram)Channel)")
        .check(CORE);
  }

  private static String[] packagesOf(List<String> stages) {
    return stages.stream().map(ArchitectureTest::packageOf).toArray(String[]::new);
  }

  private static String packageOf(String stage) {
    return "dev.replication.internal." + stage + "..";
  }
}
