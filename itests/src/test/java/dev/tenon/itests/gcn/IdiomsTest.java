package dev.tenon.itests.gcn;

import dev.tenon.target.gcnisa.Chip;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels that have no twin in OpenCL C give the JVM's answers too. */
@ResourceLock(Tools.SHARED)
class IdiomsTest {
  private static final int ITEMS = 512;

  private static final Classes CLASSES =
      Classes.compile(
          "idioms",
          List.of(
              Path.of("src/test/kernels/Idioms.java"), Path.of("src/test/kernels/Meetings.java")));

  private static final List<Trial> TRIALS =
      CLASSES.kernels().stream()
          .map(kernel -> new Trial(kernel, ITEMS, new Data(1).arguments(kernel, ITEMS)))
          .flatMap(trial -> Stream.concat(Stream.of(trial), trial.withShortArrays().stream()))
          .toList();

  @Test
  void onTheUsualChip() {
    Checks.answers(TRIALS, CLASSES.object(Chip.GFX900));
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void onEveryChip(Chip chip) {
    Checks.answers(TRIALS, CLASSES.object(chip));
    Llvm.accept(CLASSES.object(chip), chip);
  }
}
