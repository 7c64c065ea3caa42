package dev.tenon.target.x86;

import dev.tenon.testkit.machine.MemoryTests;

/** On the oldest processor, and on this one. */
final class MemoryTest extends MemoryTests {
  MemoryTest() {
    super(Processor.runners(Processor.FEATURE_SETS));
  }
}
