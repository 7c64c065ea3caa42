package dev.tenon.itests.jit;

import java.util.List;

/** Classes of cases that share a JVM. */
enum Suite {
  ARITHMETIC("Operators", "ExpressionCases", "ShapeCases"),
  BYTECODES(
      "ControlCases",
      "InvariantCases",
      "CopiedLoopCases",
      "MemoryCases",
      "ObjectCases",
      "OddBytecode",
      "Subroutines",
      "ReportedCases",
      "ReportedBytecode"),
  RANGES("RangeCases", "RangeScenarios"),
  PLAIN_LOOPS("PlainLoopCases"),
  CALLS("CallCases", "BindingCases"),
  NUMBER_INTRINSICS("NumberIntrinsicCases"),
  ROUNDING_INTRINSICS("RoundingIntrinsicCases"),
  OBJECT_INTRINSICS("ObjectIntrinsicCases", "UnsafeCases", "ReflectiveIntrinsicCases"),
  ARRAY_INTRINSICS("StringIntrinsicCases", "BulkIntrinsicCases"),
  STUBS("DigestIntrinsicCases", "CipherIntrinsicCases", "NumericStubCases"),
  FRAMES(
      "DeoptimizationScenarios",
      "LoopScenarios",
      "ReportedScenarios",
      "ExhaustionScenarios",
      "FailureScenarios",
      "ThreadScenarios",
      "MonitorScenarios",
      "ProgressScenarios",
      "StripScenarios"),
  VALUES("ValueScenarios"),
  SPECIES("SpeciesScenarios"),
  VECTORS("VectorFrameScenarios", "VectorLoopScenarios"),
  COLLECTION("CollectorScenarios"),

  /** Needs G1, with {@link Launch#CONCURRENT_CYCLES}. */
  MARKING("MarkingScenarios"),
  /** Needs the Vector API recognised: C1's code for it can crash as in JDK-8364167. */
  VECTOR_ARENAS("VectorArenaScenarios");

  /** Those that run under any collector. */
  static final List<Suite> GENERAL = List.of(values()).subList(0, MARKING.ordinal());

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> classes;

  Suite(String... classes) {
    this.classes = List.of(classes);
  }
}
