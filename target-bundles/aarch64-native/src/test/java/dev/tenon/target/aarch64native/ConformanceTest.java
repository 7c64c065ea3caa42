package dev.tenon.target.aarch64native;

import dev.tenon.conformance.Conformance;
import dev.tenon.conformance.Toolchain;
import dev.tenon.phase.reshaping.Reshaping;
import dev.tenon.target.aarch64.A64Target;
import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The conformance suite, on an emulator of the processor that the code is compiled for. */
class ConformanceTest {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path directory;

  static Conformance of(String cpu) {
    A64Target target = new A64Target();
    Toolchain toolchain = Toolchain.emulated(Tool.GCC_AARCH64, Tool.QEMU_AARCH64, "-cpu", cpu);
    return new Conformance(
        target, new AapcsLinkage(), target.cpus().get(cpu), new Reshaping(), toolchain);
  }

  @TestFactory
  Stream<DynamicTest> baseline() {
    return of("cortex-a72").tests(60, directory);
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> atLength() {
    return of("neoverse-n1").tests(2000, directory);
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> withoutWideMultiplyAdd() {
    return of("cortex-a53").tests(200, directory);
  }
}
