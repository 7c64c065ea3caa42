package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.object.Metadata;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Prints each sample's executed instructions and occupancy beside those of its twin from {@code
 * clang -O2}, and fails where Tenon is too far behind. Both are counts, the same on any machine.
 */
@ResourceLock(Tools.SHARED)
class KernelsBenchmark {
  private static final double GOAL = 1.15;

  @ParameterizedTest
  @MethodSource("dev.tenon.itests.gcn.KernelsTest#chips")
  void besideClang(Chip chip) {
    Path ours = Samples.CLASSES.object(chip);
    Path theirs = Samples.twins(chip);
    System.out.printf(
        "%-24s %9s %9s %6s %6s %6s%n", chip, "Tenon", "clang", "ratio", "waves", "clang");
    List<String> behind = new ArrayList<>();
    double logarithms = 0;
    for (Trial trial : Samples.USUAL) {
      long executed = trial.check(ours);
      long baseline = trial.check(theirs);
      double ratio = (double) executed / baseline;
      int waves = occupancy(ours, trial.symbol());
      int baselineWaves = occupancy(theirs, trial.symbol());
      System.out.printf(
          "%-24s %9d %9d %6.2f %6d %6d%n", trial, executed, baseline, ratio, waves, baselineWaves);
      logarithms += Math.log(ratio);
      if (ratio > GOAL || waves < baselineWaves) {
        behind.add(trial.symbol());
      }
    }
    System.out.printf(
        "%-24s %26.2f%n", "geometric mean", Math.exp(logarithms / Samples.USUAL.size()));
    assertEquals(List.of(), behind, chip::toString);
  }

  /** The waves that a SIMD holds, by the registers and the shared memory that are declared. */
  private static int occupancy(Path object, String kernel) {
    CodeObject read = CodeObject.read(Tools.read(object));
    Metadata needs = read.kernel(kernel).orElseThrow().metadata();
    Chip chip = read.chip();
    return Math.min(
        chip.waves(needs.vgprs(), needs.sgprs()),
        chip.wavesWithLds(needs.ldsBytes(), needs.maxGroupSize()));
  }
}
