package dev.tenon.phase.vectorboxes;

import dev.tenon.phase.canonicalizer.Canonicalizer;
import dev.tenon.phase.values.ValueObjects;
import dev.tenon.plugin.Phase;
import dev.tenon.testkit.FileTests;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestTarget;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class VectorEliminationTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new VectorElimination(), new ValueObjects());
  }

  @Test
  void randomProgramsKeepWhatTheyDo() {
    programs(20);
  }

  @Test
  @Tag("long")
  void manyRandomProgramsKeepWhatTheyDo() {
    programs(1000);
  }

  private static void programs(int count) {
    Phase phase = new VectorElimination();
    RandomTests.run(RandomBoxes::text, count, new TestTarget(), phase, new Canonicalizer(), phase);
  }
}
