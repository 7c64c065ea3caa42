package dev.tenon.phase.alias;

import dev.tenon.phase.canonicalizer.Canonicalizer;
import dev.tenon.plugin.Phase;
import dev.tenon.testkit.FileTests;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestTarget;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class AliasTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new Alias(), new Canonicalizer());
  }

  @Test
  void randomProgramsKeepWhatTheyDo() {
    Phase tidy = new Canonicalizer();
    RandomTests.run(RandomTests::loop, 100, new TestTarget(), tidy, new Alias(), tidy);
    RandomTests.run(RandomTests::program, 100, new TestTarget(), new Alias(), tidy, new Alias());
  }
}
