package dev.tenon.itests.jit;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares Tenon's AArch64 code with the interpreter, in a real JVM under qemu. */
class EmulatedTest {
  private static final String UNMOUNTS_AT_A_MONITOR =
      "ThreadScenarios.monitorContendedByVirtualThreads";

  /** Between them, these meet every piece of the linkage. */
  private static final List<String> LINKAGE =
      List.of(
          "CallCases.argumentsOnTheStack",
          "CallCases.manyInterfaceReceivers",
          "CallCases.manyReceivers",
          "CollectorScenarios.barriers",
          "CollectorScenarios.liveReferences",
          "DeoptimizationScenarios",
          "ExhaustionScenarios.reservedStack",
          "ExhaustionScenarios.stackOverflow",
          "StressScenarios",
          UNMOUNTS_AT_A_MONITOR,
          "VectorFrameScenarios.atAPoll");

  /** To be quick, this leaves the JDK's own methods to C1. */
  @Test
  void compiledCodeRunsAndDeoptimizes() throws Exception {
    launch("default", "")
        .checkCases(
            List.of("DeoptimizationScenarios.withLocksHeld"),
            "--no-control",
            "--skip=j*::*",
            "--skip=sun.*::*",
            "--skip=com.*::*",
            "--skip=harness.*::*");
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MARKING")
  void defaultPipeline(Suite suite) throws Exception {
    launch("default", "").check(suite);
  }

  @Tag("long")
  @Test
  void concurrentMarking() throws Exception {
    launch("default", Launch.CONCURRENT_CYCLES).check(Suite.MARKING);
  }

  /** Here an instruction of LSE would end the JVM. The large code cache needs far calls. */
  @Tag("long")
  @Test
  void anOldProcessorWithCodeFarApart() throws Exception {
    List<String> cases = new ArrayList<>(LINKAGE);
    cases.add("UnsafeCases");
    Launch.of("default", "-XX:ReservedCodeCacheSize=1g -XX:+UseSerialGC -XX:-UseCompressedOops")
        .on(Jdk.OLD_AARCH64)
        .checkCases(cases);
  }

  /** With these, JDK 25 crashes when a virtual thread unmounts at a monitor, on C2's code too. */
  @Tag("long")
  @Test
  void aNewProcessorWithSignedReturnAddresses() throws Exception {
    List<String> cases = new ArrayList<>(LINKAGE);
    cases.remove(UNMOUNTS_AT_A_MONITOR);
    String options =
        "-XX:UseBranchProtection=pac-ret -XX:+PreserveFramePointer -XX:+UseParallelGC"
            + " -XX:+UseCompactObjectHeaders -XX:HeapBaseMinAddress=70g";
    Launch.of("default", options).on(Jdk.NEW_AARCH64).checkCases(cases);
  }

  @Tag("long")
  @Test
  void minimalPipeline() throws Exception {
    launch("minimal", "").checkCases(LINKAGE);
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"guards,safepoints", "registers,order"})
  void underStress(String kinds) throws Exception {
    launch("default", "").checkCases(LINKAGE, "--stress", kinds);
  }

  private static Launch launch(String pipeline, String options) {
    return Launch.of(pipeline, options).on(Jdk.AARCH64);
  }
}
