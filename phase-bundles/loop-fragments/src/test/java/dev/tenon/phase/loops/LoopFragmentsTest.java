package dev.tenon.phase.loops;

import dev.tenon.phase.alias.Alias;
import dev.tenon.phase.canonicalizer.Canonicalizer;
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

class LoopFragmentsTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new LoopFragments(), new Alias());
  }

  @Test
  void randomLoopsKeepWhatTheyDo() {
    loops(100);
  }

  @Test
  @Tag("long")
  void manyRandomLoopsKeepWhatTheyDo() {
    loops(5000);
  }

  /** The canonicalizer removes checks, so that it matters what keeps a read in its place. */
  private static void loops(int count) {
    Phase tidy = new Canonicalizer();
    RandomTests.run(RandomTests::loop, count, new TestTarget(), new LoopFragments());
    RandomTests.run(
        RandomTests::loop, count, new TestTarget(), tidy, new LoopFragments(), new Alias(), tidy);
    RandomTests.run(RandomTests::program, count, new TestTarget(), tidy, new LoopFragments());
  }
}
