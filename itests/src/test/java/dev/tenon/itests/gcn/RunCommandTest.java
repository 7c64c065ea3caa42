package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.testkit.Tool.Result;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code tenon gcn run}, as a user types it. */
@ResourceLock(Tools.SHARED)
class RunCommandTest {
  private final Path object = Samples.twins(Chip.GFX942);
  private final Path x = Tools.write("x.bin", Raw.of(new float[] {1, 2, 3}));
  private final Path y = Tools.write("y.bin", Raw.of(new float[] {10, 20, 30}));

  @Test
  void writesTheArraysBack() {
    assertEquals(new Result(0, "", ""), saxpy(object, 2, "-2.5f", "@" + x, "@" + y));
    assertArrayEquals(Raw.of(new float[] {1, 2, 3}), Tools.read(x));
    assertArrayEquals(Raw.of(new float[] {7.5f, 15, 30}), Tools.read(y));
  }

  @Test
  void namesTheExceptionAndKeepsTheOtherItemsResults() {
    Result result = saxpy(object, 4, "2", "@" + x, "@" + x, "--count");
    assertEquals(
        "tenon: Streams_saxpy: a work-item threw ArrayIndexOutOfBoundsException (code 2)\n",
        result.error());
    assertEquals(1, result.status());
    assertTrue(Integer.parseInt(result.output().strip()) > 10, result.output());
    assertArrayEquals(Raw.of(new float[] {3, 6, 9}), Tools.read(x));
  }

  @Test
  void stopsARunawayKernelAndWritesNothing() {
    byte[] before = Raw.of(IntStream.range(0, 300).toArray());
    Path out = Tools.write("out.bin", before);
    // The first wave has only numbers below 2, and stores its zeros before the fault.
    Result result =
        Tools.tenon(
            "gcn", "run", object, "Flow_collatz", "--items=300", "--limit=200", "-100L", "@" + out);
    assertEquals(1, result.status());
    assertTrue(
        result
            .error()
            .matches(
                "(?s)tenon: runaway kernel: a wave has executed 200 instructions, which is the --limit\n  at Flow_collatz\\+0x\\w+: .*in wave \\d of group 0\n"),
        result.error());
    assertArrayEquals(before, Tools.read(out));
  }

  @Test
  void refusesArgumentsThatDoNotFit() {
    Path odd = Tools.write("odd.bin", new byte[5]);
    refused(
        "Streams_saxpy: it takes (float arg1, float[] arg2, float[] arg3) after the index",
        saxpy(object, 1, "1"));
    refused("3: for float[] arg2: an array is given as @FILE", saxpy(object, 1, "1", "3", "@" + y));
    refused("its 5 bytes are no multiple of 4", saxpy(object, 1, "1", "@" + odd, "@" + y));
    refused("nowhere.bin: no such file", saxpy(object, 1, "1", "@nowhere.bin", "@" + y));
    refused("--items -1: it must not be negative", saxpy(object, -1));
  }

  @Test
  void refusesFilesThatHaveNoSuchKernel() {
    Path cut = Tools.write("cut.out", Arrays.copyOf(Tools.read(object), 5000));
    refused("cut.out: truncated or damaged", saxpy(cut, 1));
    refused(
        "bin/java: an ELF file for",
        saxpy(Path.of(System.getProperty("java.home"), "bin/java"), 1));
    refused("x.bin: not an ELF file", saxpy(x, 1));
    refused(
        "it has no kernel saxpy, but Flow_binarySearch, Flow_collatz, ",
        Tools.tenon("gcn", "run", object, "saxpy", "--items", 1));
  }

  private static Result saxpy(Path file, int items, String... arguments) {
    return Tools.tenon("gcn", "run", file, "Streams_saxpy", "--items", items, List.of(arguments));
  }

  private static void refused(String reason, Result result) {
    assertTrue(result.error().contains(reason), result.error());
    assertEquals(1, result.error().lines().count(), result.error());
    assertEquals(2, result.status());
  }
}
