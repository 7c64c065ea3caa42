package dev.tenon.itests.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the arrows of the design, on the jars that the distribution ships. */
class ArchitectureTest {
  private static final String[] API = {
    "dev.tenon.ir..",
    "dev.tenon.model..",
    "dev.tenon.plugin..",
    "dev.tenon.platform..",
    "dev.tenon.code..",
    "dev.tenon.count..",
    "dev.tenon.explain.."
  };
  private static final String[] ANALYSES = {"dev.tenon.analysis.."};
  private static final String[] CODEGEN = {"dev.tenon.codegen.."};
  private static final String[] INTERPRETER = {"dev.tenon.interpreter.."};
  private static final String[] TESTKIT = {"dev.tenon.testkit.."};
  private static final String[] HOST = {"dev.tenon.hotspot.."};
  private static final String[] NATIVE_HOST = {"dev.tenon.aot.."};
  private static final String[] HOST_EXPORTS = {"dev.tenon.hotspot.link.."};
  private static final String[] PHASES = {"dev.tenon.phase.."};
  private static final String[] ELF = {"dev.tenon.elf.."};
  private static final String[] REPORT = {"dev.tenon.report.."};
  private static final String[] CONFORMANCE = {"dev.tenon.conformance.."};
  private static final String[] HOTSPOT_LINKAGE = {"dev.tenon.linkage.hotspot.."};
  private static final String[] TARGETS_AND_LINKAGES = {"dev.tenon.target.."};
  private static final String[] KERNEL_LIBRARY = {"dev.tenon.gpu.."};
  private static final String[] BOOT = {"dev.tenon.boot.."};
  private static final String[] EMBED = {"dev.tenon.embed.."};
  private static final String[] RUNTIME = {"dev.tenon.runtime.."};
  private static final String[] CLI = {"dev.tenon.cli.."};

  private static JavaClasses shipped;

  @BeforeAll
  static void readTheDistribution() throws IOException {
    List<Location> jars = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("tenon.home")))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jar")).toList()) {
        try (JarFile jar = new JarFile(file.toFile())) {
          jars.add(Location.of(jar));
        }
      }
    }
    shipped =
        new ClassFileImporter()
            .withImportOption(location -> location.contains("!/dev/tenon/"))
            .importLocations(jars);
  }

  @Test
  void everyClassBelongsToAKnownPart() {
    String[] parts =
        union(
            API,
            ANALYSES,
            CODEGEN,
            INTERPRETER,
            TESTKIT,
            HOST,
            NATIVE_HOST,
            PHASES,
            ELF,
            REPORT,
            CONFORMANCE,
            HOTSPOT_LINKAGE,
            TARGETS_AND_LINKAGES,
            KERNEL_LIBRARY,
            BOOT,
            EMBED,
            RUNTIME,
            CLI);
    classes().should().resideInAnyPackage(parts).check(shipped);
  }

  @Test
  void theApiAndTheBootShimStandAlone() {
    mayUse(API);
    mayUse(BOOT);
    mayUse(EMBED);
    mayUse(KERNEL_LIBRARY);
  }

  @Test
  void thePlatformKnowsNoBundle() {
    mayUse(RUNTIME, API, BOOT, EMBED);
    mayUse(CLI, API, RUNTIME);
  }

  @Test
  void sharedServicesKnowNoPhaseOrTarget() {
    mayUse(ANALYSES, API);
    mayUse(CODEGEN, API, ANALYSES);
    mayUse(INTERPRETER, API);
    mayUse(TESTKIT, API, INTERPRETER);
    mayUse(HOST, API, ANALYSES);
    mayUse(NATIVE_HOST, API, ANALYSES, ELF);
    mayUse(ELF, API);
    mayUse(REPORT, API);
    mayUse(CONFORMANCE, API, ELF, INTERPRETER, TESTKIT);
    mayUse(HOTSPOT_LINKAGE, API, CODEGEN, HOST_EXPORTS);
  }

  @Test
  void theInterpreterDoesNotLeanOnTheFolder() {
    noClasses()
        .that()
        .resideInAnyPackage(INTERPRETER)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.tenon\\.ir\\.(fold\\..*|Builder)")
        .check(shipped);
  }

  @Test
  void phasesKnowNeitherEachOtherNorAHostOrTarget() {
    mayUse(PHASES, API, ANALYSES);
    slices().matching("dev.tenon.phase.(*)..").should().notDependOnEachOther().check(shipped);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dev.tenon.target.x86", "dev.tenon.target.aarch64"})
  void onlyALinkageKnowsBothATargetAndAHost(String name) {
    String[] target = {name + ".."};
    mayUse(target, API, ANALYSES, CODEGEN);
    mayUse(new String[] {name + "hotspot.."}, API, CODEGEN, target, HOST_EXPORTS, HOTSPOT_LINKAGE);
    mayUse(new String[] {name + "native.."}, API, CODEGEN, target);
  }

  @Test
  void theEmulatorAndTheValidatorKnowNothingOfTheCompilerOrEachOther() {
    String[] instructionSet = {"dev.tenon.target.gcnisa.."};
    String[] validator = {"dev.tenon.target.gcnvalidator.."};
    mayUse(instructionSet, ELF);
    mayUse(validator, API, ELF, instructionSet);
    mayUse(new String[] {"dev.tenon.target.gcn.."}, API, ANALYSES, instructionSet, validator);
    mayUse(new String[] {"dev.tenon.target.gcnemulator.."}, API, ELF, instructionSet);
  }

  @Test
  void theEmulatorWorksOutWaitsByItself() {
    noClasses()
        .that()
        .resideInAPackage("dev.tenon.target.gcnemulator..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.tenon\\.target\\.gcnisa\\.timing\\.(Queue|Hazard|Clause)")
        .check(shipped);
  }

  @Test
  void jvmciStaysInsideTheHostAndTheBootShim() {
    noClasses()
        .that(resideOutsideOfPackages(union(HOST, BOOT)).or(resideInAnyPackage(HOST_EXPORTS)))
        .should()
        .dependOnClassesThat(resideInAPackage("jdk.vm.ci.."))
        .check(shipped);
  }

  @Test
  void osgiIsOnlyAnnotationsOutsideTheContainer() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tenon.runtime.osgi")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.osgi..", "org.apache.felix..")
                .and(
                    resideOutsideOfPackages(
                        "org.osgi.annotation..", "org.osgi.service.component.annotations")))
        .check(shipped);
  }

  /** Of Tenon's own classes, the part uses only its own and those of the others. */
  private static void mayUse(String[] part, String[]... others) {
    noClasses()
        .that()
        .resideInAnyPackage(part)
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.tenon..")
                .and(resideOutsideOfPackages(union(part, union(others)))))
        .check(shipped);
  }

  private static String[] union(String[]... parts) {
    return Stream.of(parts).flatMap(Stream::of).toArray(String[]::new);
  }
}
