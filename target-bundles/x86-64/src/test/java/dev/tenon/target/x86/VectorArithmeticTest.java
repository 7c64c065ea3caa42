package dev.tenon.target.x86;

import dev.tenon.testkit.machine.VectorTests;

/** With SSE4, with AVX and with AVX2, which this processor must have. */
final class VectorArithmeticTest extends VectorTests {
  VectorArithmeticTest() {
    super(Processor.runners(Processor.VECTOR_FEATURE_SETS), 256);
  }
}
