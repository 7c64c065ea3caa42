package dev.tenon.target.aarch64;

import dev.tenon.testkit.machine.VectorTests;
import java.util.List;

final class VectorArithmeticTest extends VectorTests {
  VectorArithmeticTest() {
    super(List.of(new Emulator("cortex-a72")), 128);
  }
}
