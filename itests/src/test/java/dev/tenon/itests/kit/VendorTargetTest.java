package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.testkit.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A target that Tenon knows nothing of serves {@code tenon compile}, and its code runs. */
class VendorTargetTest {
  private static final Path DEMO = VendorTarget.PROJECT.resolve("demo");

  @TempDir static Path directory;
  private static String bundle;

  @BeforeAll
  static void build() throws Exception {
    bundle = "--bundle=" + VendorTarget.jar();
    Programs.tool("javac", "-d", directory.toString(), DEMO.resolve("Kernels.java").toString());
  }

  @Test
  void itsObjectRuns() throws Exception {
    Path object = directory.resolve("kernels.o");
    assertEquals(new Programs.Result(0, "", ""), compile(object, bundle));
    assertRuns(object, "rv64,zbb=false");
  }

  @Test
  void itsTextForAGreaterProcessorAssemblesAndRuns() throws Exception {
    Path text = directory.resolve("kernels.s");
    assertEquals(
        new Programs.Result(0, "", ""), compile(text, bundle, "--cpu=rv64g_zbb", "--emit=asm"));
    assertTrue(Files.readString(text).contains(" cpop "));
    assertRuns(text, "rv64,zbb=true");
  }

  @Test
  void withoutItsBundleThereIsNoSuchTarget() throws Exception {
    Path object = directory.resolve("none.o");
    Programs.Result result = compile(object);
    assertEquals(2, result.status());
    assertTrue(result.error().contains("rv64"), result.error());
    assertFalse(Files.exists(object));
  }

  private static Programs.Result compile(Path output, String... options) throws Exception {
    List<String> command = new ArrayList<>(List.of(Programs.TENON, "compile", "--target=rv64"));
    command.addAll(List.of(options));
    command.addAll(List.of("--verify", "-cp", directory.toString(), "-o", output.toString()));
    command.add("Kernels::*");
    return Programs.run(Programs.process("rv64-" + output.getFileName(), command));
  }

  private static void assertRuns(Path code, String processor) {
    Path program = directory.resolve("kernels");
    Tool.GCC_RISCV64.run(
        "-Wall",
        "-Werror",
        "-static",
        "-I" + directory,
        DEMO.resolve("main.c"),
        code,
        "-lm",
        "-o",
        program);
    assertEquals(
        "dot 32, check digit 3, gcd 12, ones 60, degrees 5\na short array is an error\n",
        Tool.QEMU_RISCV64.run("-cpu", processor, program));
  }
}
