package org.example.rv64;

import dev.tenon.conformance.Conformance;
import dev.tenon.conformance.Toolchain;
import dev.tenon.phase.reshaping.Reshaping;
import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Tenon's suite for targets, on an emulator that has no more than each processor. */
class ConformanceTest {
  private static final int RANDOM_FUNCTIONS = Integer.getInteger("functions", 100);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path directory;

  @TestFactory
  Stream<DynamicTest> rv64g() {
    return tests("rv64g", "rv64,zbb=false");
  }

  @TestFactory
  Stream<DynamicTest> integersWithZbb() {
    return tests("rv64g_zbb", "rv64,zbb=true")
        .filter(test -> test.getDisplayName().equals("integers"));
  }

  private Stream<DynamicTest> tests(String cpu, String emulated) {
    Rv64Target target = new Rv64Target();
    Toolchain toolchain = Toolchain.emulated(Tool.GCC_RISCV64, Tool.QEMU_RISCV64, "-cpu", emulated);
    return new Conformance(
            target, new Rv64Linkage(), target.cpus().get(cpu), new Reshaping(), toolchain)
        .tests(RANDOM_FUNCTIONS, directory);
  }
}
