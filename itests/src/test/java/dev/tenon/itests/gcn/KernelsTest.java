package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcnisa.Chip;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Tenon's kernels give the JVM's answers, and LLVM finds no fault in them. */
@ResourceLock(Tools.SHARED)
class KernelsTest {
  private static final int GENERATED = 1000;
  private static final int BATCH = 100;
  private static final String[] FEW_REGISTERS = {
    "--set=allocation.vgprs=16", "--set=allocation.sgprs=16"
  };

  /** All, unless {@code -Dgcn.chips=gfx803,gfx942} picks some. */
  static Stream<Chip> chips() {
    return chosenOr(Chip.values());
  }

  private static Stream<Chip> chosenOr(Chip... usual) {
    String wanted = System.getProperty("gcn.chips");
    return wanted == null
        ? Stream.of(usual)
        : Stream.of(wanted.split(",", -1)).map(name -> Chip.named(name).orElseThrow());
  }

  static Stream<Chip> oldestAndNewest() {
    return chosenOr(Chip.GFX803, Chip.GFX942);
  }

  static Stream<Chip> oneBetween() {
    return chosenOr(Chip.GFX900);
  }

  static Stream<Arguments> batches() {
    return IntStream.range(0, GENERATED / BATCH)
        .boxed()
        .flatMap(batch -> chips().map(chip -> Arguments.of(batch * BATCH, chip)));
  }

  @ParameterizedTest
  @MethodSource("oldestAndNewest")
  void samples(Chip chip) {
    Path object = Samples.CLASSES.object(chip);
    assertAll(() -> Checks.answers(Samples.ALL, object), () -> Llvm.accept(object, chip));
    assertTrue(
        Listing.of(object, chip).kernels().get("Numbers_spill").stream()
            .anyMatch(
                line -> line.text().matches("(buffer_store|scratch_store|v_accvgpr_write).*")),
        "the kernel that should spill does not");
  }

  @ParameterizedTest
  @MethodSource("oneBetween")
  void someGeneratedKernels(Chip chip) {
    check(Generated.few(), chip);
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("oldestAndNewest")
  void generatedKernelsWithFewRegisters(Chip chip) {
    check(Generated.few(), chip, FEW_REGISTERS);
    Path object = Generated.few().classes().object(chip, FEW_REGISTERS);
    assertTrue(
        Listing.of(object, chip).kernels().values().stream()
            .flatMap(List::stream)
            .anyMatch(line -> line.text().startsWith("v_writelane")),
        "no SGPR is spilled");
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("chips")
  void samplesWithFewRegisters(Chip chip) {
    Checks.answers(Samples.ALL, Samples.CLASSES.object(chip, FEW_REGISTERS));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("chips")
  void samplesOnEveryChip(Chip chip) {
    samples(chip);
    Checks.valid(Samples.CLASSES.object(chip));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("batches")
  void allGeneratedKernels(int first, Chip chip) {
    check(Generated.of(first, first + BATCH - 1), chip);
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("chips")
  void llvmAssemblesTheTextToKernelsThatWork(Chip chip) {
    Path text = Samples.CLASSES.object(chip, "--emit=asm");
    Path relocatable = Tools.WORK.resolve("assembled.o");
    Path linked = Tools.WORK.resolve("assembled.out");
    Tools.output("llvm-mc-19", Listing.target(chip), "-filetype=obj", "-o", relocatable, text);
    Tools.output("ld.lld-19", "-shared", "-o", linked, relocatable);
    Checks.answers(Samples.USUAL, linked);
  }

  private static void check(Generated generated, Chip chip, String... options) {
    Path object = generated.classes().object(chip, options);
    assertAll(() -> Checks.answers(generated.trials(), object), () -> Llvm.accept(object, chip));
  }
}
