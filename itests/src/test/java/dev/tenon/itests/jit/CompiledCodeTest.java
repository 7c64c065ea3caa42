package dev.tenon.itests.jit;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares Tenon's code with the interpreter, on each pipeline and in each mode of the JVM. */
@Execution(ExecutionMode.CONCURRENT)
class CompiledCodeTest {
  private static final String VERIFY_HEAP =
      " -Xmn24m -XX:+UnlockDiagnosticVMOptions -XX:+VerifyBeforeGC -XX:+VerifyAfterGC";

  /** One JVM for all, since warming the compiler up costs more than most suites do. */
  @Test
  void defaultPipeline() throws Exception {
    Launch.of("default", "").check(Suite.GENERAL);
  }

  @Test
  void arenasCloseUnderVectorLoops() throws Exception {
    Launch.of("default", "").check(Suite.VECTOR_ARENAS);
  }

  /** Here the library's profiles are thinner. */
  @Tag("long")
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"MARKING", "VECTOR_ARENAS"})
  void eachSuiteInItsOwnJvm(Suite suite) throws Exception {
    Launch.of("default", "").check(suite);
  }

  @Test
  void minimalPipeline() throws Exception {
    Launch.of("minimal", "").check(Suite.GENERAL);
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void withPartOfTheOptimizer(Variant variant) throws Exception {
    Launch.of(variant.manifest(), "").check(Suite.GENERAL);
  }

  @Test
  void concurrentMarking() throws Exception {
    Launch.of("default", Launch.CONCURRENT_CYCLES).check(Suite.MARKING);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=0 -XX:+UnlockDiagnosticVMOptions -XX:+VerifyDuringGC",
        "-XX:+UseParallelGC -XX:-UseCompressedOops",
        "-XX:+UseSerialGC -XX:HeapBaseMinAddress=70g"
      })
  void barriersKeepTheHeapSound(String options) throws Exception {
    Launch.of("default", options + VERIFY_HEAP).check(Suite.COLLECTION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:+UseSerialGC -XX:-UseCompressedOops",
        "-XX:+UseParallelGC -XX:+UseCompactObjectHeaders -XX:HeapBaseMinAddress=64g"
      })
  void otherLayouts(String options) throws Exception {
    Launch.of("default", options)
        .check(
            Suite.BYTECODES,
            Suite.CALLS,
            Suite.OBJECT_INTRINSICS,
            Suite.ARRAY_INTRINSICS,
            Suite.FRAMES);
  }

  @Test
  void anOldProcessor() throws Exception {
    Launch.of(
            "default",
            "-XX:UseAVX=0 -XX:UseSSE=2 -XX:-UsePopCountInstruction -XX:-UseCountLeadingZerosInstruction"
                + " -XX:-UseCountTrailingZerosInstruction")
        .check(Suite.ARITHMETIC, Suite.NUMBER_INTRINSICS);
  }

  /** The target refuses what it has denied, so the code that runs is that of the expansions. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        // What is left serves the expansions: a signed division, a high product, a selection.
        "unsigned_cmp udiv rem urem umul_high min max abs rotate_left leading_zeros trailing_zeros"
            + " reverse_bytes sext8 sext16 zext fmin fmax fneg fabs from_bool indexed_offset",
        "unsigned_select div mul_high bit_count neg sext select.i32 offset cheap_branch",
        // Almost nothing is left.
        "unsigned_cmp div udiv rem urem mul_high umul_high select from_bool min max abs neg"
            + " rotate_left bit_count leading_zeros trailing_zeros reverse_bytes index narrow_base"
      })
  void aTargetThatDeniesOps(String denied) throws Exception {
    Launch.of("default", "")
        .check(
            List.of(Suite.ARITHMETIC, Suite.NUMBER_INTRINSICS), "--set", "x86-64.deny=" + denied);
  }

  /** Without these address modes, accesses go through pointers into objects. */
  @Test
  void noPointerIntoAnObjectMeetsACollection() throws Exception {
    Launch.of("default", VERIFY_HEAP)
        .check(List.of(Suite.COLLECTION), "--set", "x86-64.deny=index offset");
  }

  /** The compiler is interpreted here. Only its hottest methods may queue up before the cases. */
  @Test
  void withoutTiers() throws Exception {
    String scaling = " -XX:CompileCommand=CompileThresholdScaling,";
    Launch.of(
            "default",
            "-XX:-TieredCompilation" + scaling + "*::*,50.0" + scaling + "cases.*::*,0.05")
        .check(Suite.FRAMES);
  }

  /** Much of the library is compiled too, from thin profiles. */
  @Test
  void loweredThresholdsEverywhere() throws Exception {
    Launch.of("default", "-XX:CompileThresholdScaling=0.2").check(Suite.CALLS);
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({
    "default, -XX:+UseParallelGC",
    "default, -XX:+UseSerialGC",
    "default, -XX:-UseCompressedOops",
    "default, -XX:HeapBaseMinAddress=8g",
    "default, -XX:HeapBaseMinAddress=70g",
    "default, -XX:ObjectAlignmentInBytes=32 -XX:HeapBaseMinAddress=8g",
    "default, -XX:+UseCompactObjectHeaders",
    "default, -XX:+UseCompactObjectHeaders -XX:-UseCompressedOops -XX:+UseSerialGC",
    "default, -XX:+UseCondCardMark -XX:+UseParallelGC -XX:-UseTLAB",
    "default, -XX:+PreserveFramePointer -XX:UseAVX=0",
    "default, -XX:-TieredCompilation",
    "default, -XX:CompileThresholdScaling=0.05",
    "minimal, -XX:-TieredCompilation -XX:+UseSerialGC",
    "minimal, -XX:-UseCompressedOops -XX:+UseParallelGC",
    "minimal, -XX:+UseCompactObjectHeaders -XX:HeapBaseMinAddress=64g -XX:UseAVX=0"
  })
  void everythingInEveryMode(String pipeline, String options) throws Exception {
    Launch.of(pipeline, options).check(Suite.GENERAL);
  }

  /** The agent makes frame states keep their dead locals. */
  @Tag("long")
  @Test
  void underADebuggersAgent() throws Exception {
    String agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y";
    Launch.of("default", agent + ",address=127.0.0.1:0").check(Suite.BYTECODES);
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"minimal, -XX:+UseCompressedOops", "default, -XX:-UseCompressedOops"})
  void concurrentMarkingInOtherModes(String pipeline, String option) throws Exception {
    Launch.of(pipeline, Launch.CONCURRENT_CYCLES + " " + option).check(Suite.MARKING);
  }
}
