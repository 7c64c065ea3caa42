package dev.tenon.target.x86native;

import dev.tenon.conformance.Conformance;
import dev.tenon.conformance.Toolchain;
import dev.tenon.phase.reshaping.Reshaping;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Target;
import dev.tenon.target.x86.X86Target;
import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The conformance suite. An emulator of each lesser level shows that nothing beyond it is used. */
class ConformanceTest {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path directory;

  static Conformance of(String cpu, Toolchain toolchain) {
    X86Target target = new X86Target();
    return new Conformance(
        target,
        new SystemVLinkage(),
        Objects.requireNonNull(target.cpus().get(cpu)),
        new Reshaping(),
        toolchain);
  }

  @TestFactory
  Stream<DynamicTest> thisMachine() {
    return of("x86-64-v3", Toolchain.LOCAL).tests(60, directory);
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> thisMachineAtLength() {
    return of("x86-64-v3", Toolchain.LOCAL).tests(2000, directory);
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> baseline() {
    return of("x86-64", emulated("qemu64")).tests(300, directory);
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> secondLevel() {
    return of("x86-64-v2", emulated("Nehalem")).tests(300, directory);
  }

  /** The manual says that a target needs no more ops than are left here. */
  @Tag("long")
  @TestFactory
  Stream<DynamicTest> theFewestOps() {
    String denied =
        "mul_high umul_high div rem udiv urem neg abs min max rotate_left bit_count leading_zeros"
            + " trailing_zeros reverse_bytes fneg fabs fmin fmax fma floor ceil rint sext8 sext16"
            + " zext from_bool select unsigned_cmp index offset vectors";
    Target least =
        new X86Target()
            .configured(
                new Option.Values() {
                  @Override
                  public <V> V of(Option<V> option) {
                    return option.type().cast(denied);
                  }
                });
    return new Conformance(least, new SystemVLinkage(), Set.of(), new Reshaping(), Toolchain.LOCAL)
        .tests(100, directory);
  }

  private static Toolchain emulated(String processor) {
    return Toolchain.emulated(Tool.GCC, new Tool("qemu-x86_64"), "-cpu", processor);
  }
}
