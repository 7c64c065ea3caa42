package org.example.__package__;

import dev.tenon.testkit.FileTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each file in {@code src/test/tir} is a test: text IR, and the lines expected of the result. */
class __Class__PhaseTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new __Class__Phase());
  }
}
