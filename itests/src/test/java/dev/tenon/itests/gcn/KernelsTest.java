package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcnisa.Chip;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tenon's kernels give the JVM's answers, and LLVM finds no fault in them. */
class KernelsTest {
  private static final int GENERATED = 1000;
  private static final int BATCH = 100;

  /** {@code -Dgcn.chips=gfx803,gfx942} picks some. */
  static Stream<Chip> chips() {
    String wanted = System.getProperty("gcn.chips");
    return wanted == null
        ? Stream.of(Chip.values())
        : Stream.of(wanted.split(",", -1)).map(name -> Chip.named(name).orElseThrow());
  }

  @ParameterizedTest
  @MethodSource("chips")
  void samples(Chip chip) {
    Checks.answers(Samples.ALL, Samples.CLASSES.object(chip));
  }

  @ParameterizedTest
  @MethodSource("chips")
  void llvmAcceptsTheSamples(Chip chip) {
    Llvm.accept(Samples.CLASSES.object(chip), chip);
  }

  @ParameterizedTest
  @MethodSource("chips")
  void someGeneratedKernels(Chip chip) {
    check(Generated.few(), chip);
  }

  static Stream<Arguments> batches() {
    return IntStream.range(0, GENERATED / BATCH).boxed().flatMap(batch -> chips().map(chip -> Arguments.of(batch * BATCH, chip)));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("batches")
  void allGeneratedKernels(int first, Chip chip) {
    check(Generated.of(first, first + BATCH - 1), chip);
  }

  @ParameterizedTest
  @EnumSource(names = "GFX900")
  void theTextAssemblesToTheSameKernels(Chip chip) {
    Path text = Samples.CLASSES.object(chip, "--emit=asm");
    Path relocatable = Tools.WORK.resolve("assembled.o");
    Path linked = Tools.WORK.resolve("assembled.out");
    Tools.output("llvm-mc-19", Listing.target(chip), "-filetype=obj", "-o", relocatable, text);
    Tools.output("ld.lld-19", "-shared", "-o", linked, relocatable);
    Checks.answers(Samples.USUAL, linked);
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void soItDoesOnEveryChip(Chip chip) {
    theTextAssemblesToTheSameKernels(chip);
  }

  @ParameterizedTest
  @MethodSource("chips")
  void theKernelThatShouldSpillDoes(Chip chip) {
    assertTrue(
        Listing.of(Samples.CLASSES.object(chip), chip).kernels().get("Numbers_spill").stream()
            .anyMatch(line -> line.text().matches("(buffer_store|scratch_store|v_accvgpr_write).*")));
  }

  private static void check(Generated generated, Chip chip) {
    Path object = generated.classes().object(chip);
    assertAll(() -> Checks.answers(generated.trials(), object), () -> Llvm.accept(object, chip));
  }
}
